// The results page. Everything here has a plain link or button behind it.

// "show similar results" and "Why this tweet?" load once, and then only fold and unfold.
const FOLDING_LINK = ".actions [hx-get]";

function setOpen(link, panel, open) {
  panel.hidden = !open;
  link.setAttribute("aria-expanded", open);
  if (link.dataset.otherLabel) {
    [link.textContent, link.dataset.otherLabel] = [link.dataset.otherLabel, link.textContent];
  }
}

document.addEventListener("htmx:beforeRequest", (event) => {
  const { elt: link, target: panel } = event.detail;
  if (link.matches(FOLDING_LINK) && link.hasAttribute("aria-expanded")) {
    event.preventDefault();
    setOpen(link, panel, panel.hidden);
  }
});

document.addEventListener("htmx:afterRequest", ({ detail: { elt: link, target, successful } }) => {
  if (successful && link.matches(FOLDING_LINK)) setOpen(link, target, true);
});

// "Show more" is replaced by what it loads, so hand the keyboard's place to the first new pick.
document.addEventListener("htmx:beforeSwap", ({ detail: { target, shouldSwap } }) => {
  if (!shouldSwap || !target.matches(".more")) return;
  const last = target.previousElementSibling;
  setTimeout(() => last.nextElementSibling?.querySelector(".expander")?.focus({ preventScroll: true }));
});

// A choice from an open menu applies at once. Keys that step through a closed one change it at
// each step, so those wait for Enter or the Apply button.
const controls = document.querySelector("[data-submit-on-change]");
let stepping = false;
controls?.addEventListener("keydown", ({ key, target }) => {
  if (!target.matches("select")) return;
  if (key === "Enter" && !controls.querySelector(".apply").hidden) controls.requestSubmit();
  stepping = true;
  setTimeout(() => (stepping = false));
});
controls?.addEventListener("change", ({ target }) => {
  if (target.closest(".menu")) return;
  if (stepping) controls.querySelector(".apply").hidden = false;
  else controls.requestSubmit();
});
// The browser can only point at a bad field that is in view.
controls?.addEventListener("invalid", ({ target }) => {
  for (const menu of controls.querySelectorAll("details")) menu.open ||= menu.contains(target);
}, true);
controls?.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value && name !== "q") formData.delete(name);
});
// Back restores the old page with the new choices still in its menus.
window.addEventListener("pageshow", () => controls?.reset());

// The timeline is one stop for Tab. The arrow keys, Home and End move between its bars.
function makeCurrent(bars, current) {
  for (const bar of bars) bar.tabIndex = bar === current ? 0 : -1;
}

document.addEventListener("htmx:load", () => {
  for (const timeline of document.querySelectorAll(".timeline:not(:has([tabindex]))")) {
    const bars = timeline.querySelectorAll("a");
    makeCurrent(bars, bars[0]);
  }
});

document.addEventListener("keydown", (event) => {
  const bars = [...(event.target.closest(".timeline")?.querySelectorAll("a") ?? [])];
  const place = bars.indexOf(event.target);
  const next = bars[{ ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: bars.length - 1 }[event.key]];
  if (!next || event.altKey || event.metaKey) return;
  event.preventDefault();
  makeCurrent(bars, next);
  next.focus();
});

// Dragging across the timeline searches from the first bar's start to the last bar's end.
let dragStart = null;
const barAt = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.closest(".timeline a");

document.addEventListener("pointerdown", (event) => {
  dragStart = event.button === 0 ? barAt(event) : null;
  if (dragStart) event.preventDefault();
});

document.addEventListener("pointermove", (event) => {
  const bar = dragStart && barAt(event);
  if (!bar || bar.parentNode !== dragStart.parentNode) return;
  const bars = [...bar.parentNode.querySelectorAll("a")];
  const [from, to] = [bars.indexOf(dragStart), bars.indexOf(bar)].sort((a, b) => a - b);
  bars.forEach((each, place) => each.classList.toggle("chosen", from <= place && place <= to));
});

function endDrag({ type }) {
  const chosen = [...document.querySelectorAll(".timeline .chosen")];
  for (const bar of chosen) bar.classList.remove("chosen");
  dragStart = null;
  if (type !== "pointerup" || chosen.length < 2) return;
  const [first, last] = [chosen[0], chosen.at(-1)].map((bar) => new URL(bar.getAttribute("href"), location));
  const until = last.searchParams.get("q").match(/until:\S+$/)[0];
  first.searchParams.set("q", first.searchParams.get("q").replace(/until:\S+$/, until));
  location.assign(first);
}

document.addEventListener("pointerup", endDrag);
document.addEventListener("pointercancel", endDrag);
