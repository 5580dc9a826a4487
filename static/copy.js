// Copy buttons. Without JavaScript they are not shown, and a click on a link selects it.

document.addEventListener("click", async ({ target }) => {
  if (!target.matches(".copyable button")) return;
  const link = target.parentElement.querySelector("code");
  getSelection().selectAllChildren(link);
  // Only HTTPS and localhost have the clipboard API.
  const written = navigator.clipboard?.writeText(link.textContent).then(() => true, () => false);
  target.textContent = (await written) || document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  setTimeout(() => (target.textContent = "Copy"), 2000);
});
