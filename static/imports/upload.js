// The upload form works without this. It adds dropping anywhere on the page, and progress.

const chooser = () => document.querySelector("#upload input[type=file]");
const carriesFiles = (event) => chooser() && event.dataTransfer.types.includes("Files");
const showDragging = (on) => document.documentElement.classList.toggle("dragging", on);

function checkLimits(input) {
  const { maxBytes, tooLarge, maxFiles, tooMany } = input.dataset;
  const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
  if (input.files.length > Number(maxFiles)) input.setCustomValidity(tooMany);
  else input.setCustomValidity(size > Number(maxBytes) ? tooLarge : "");
  input.reportValidity();
}

document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  showDragging(true);
});
document.addEventListener("dragleave", (event) => event.relatedTarget ?? showDragging(false));
document.addEventListener("drop", (event) => {
  showDragging(false);
  if (!carriesFiles(event)) return;
  event.preventDefault();
  chooser().files = event.dataTransfer.files;
  chooser().focus();
  checkLimits(chooser());
});
document.addEventListener("change", ({ target }) => target === chooser() && checkLimits(target));

document.addEventListener("htmx:xhr:progress", ({ target, detail: { loaded, total } }) => {
  if (target.id !== "upload") return;
  const bar = target.querySelector("progress");
  bar.hidden = false;
  // Once all is sent, the bar pulses while the site stores the files.
  if (loaded < total) bar.value = loaded / total;
  else bar.removeAttribute("value");
});
document.addEventListener("htmx:afterRequest", ({ target }) => {
  if (target.id === "upload") target.querySelector("progress").hidden = true;
});
