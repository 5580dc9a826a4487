// What every page shares: a message when a request fails, menus, and visible loading.

const toast = document.getElementById("toast");

function complain(message) {
  toast.textContent = message;
  toast.hidden = false;
}

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
  const reason = page.querySelector("[data-problem], h1")?.textContent;
  complain(reason ?? `The request failed (status ${xhr.status}).`);
});
document.addEventListener("htmx:sendError", () => complain("The site cannot be reached. Try again."));
document.addEventListener("htmx:afterSwap", () => (toast.hidden = true));
toast.addEventListener("click", () => (toast.hidden = true));

// A menu closes on Escape, or on a click outside it.
document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});
document.addEventListener("keydown", (event) => {
  const menu = document.querySelector(".menu[open]");
  if (event.key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
  const box = document.querySelector(".search-box [name=q]");
  if (event.key === "/" && box && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    box.select();
  }
});

// A line runs along the top while the next search loads.
const showLoading = (on) => document.documentElement.classList.toggle("loading", on);
window.addEventListener("pageshow", () => showLoading(false));
document.addEventListener("submit", ({ target }) => showLoading(target.action.endsWith?.("/search") ?? false));
document.addEventListener("click", (event) => {
  const leaves = event.target.closest("a[href^='/search?']:not([hx-get])");
  if (leaves && !event.ctrlKey && !event.metaKey && !event.shiftKey) showLoading(true);
});
