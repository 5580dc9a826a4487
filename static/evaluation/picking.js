// The annotation page: filter, counter, keys and autosave. The form works without any of it.

const RETRY_MS = 3000;
// Trying again would not change these answers.
const REFUSALS = {
  403: "Not saved: this page has expired. Reload it.",
  404: "Not saved: this link no longer works. Ask the person who sent it.",
};

const form = document.getElementById("picking");
const { q: filter, picked: onlyPicked, saved, csrfmiddlewaretoken: csrf } = form.elements;
const [counter, shown, state] = ["counter", "shown", "state"].map((id) => document.getElementById(id));
const wanted = Number(form.dataset.wanted);
const cards = [...form.querySelectorAll(".choices > li")].map((item) => ({
  item,
  box: item.querySelector("input"),
  text: `${item.dataset.who} ${item.querySelector(".text").textContent}`.toLowerCase(),
}));
const picks = () => cards.filter(({ box }) => box.checked).map(({ box }) => box.value);

for (const part of document.querySelectorAll("[data-with-script], [data-without-script]")) {
  part.hidden = !part.hidden;
}

// Filter and counter

function applyFilter() {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const { item, box, text } of cards) {
    item.hidden = !words.every((word) => text.includes(word)) || (onlyPicked.checked && !box.checked);
  }
  shown.textContent = `${cards.filter(({ item }) => !item.hidden).length.toLocaleString("en")} shown`;
  if (form.getBoundingClientRect().top < 0) form.scrollIntoView();
}

function count() {
  const picked = picks().length;
  const excess = picked > wanted ? `: ${picked - wanted} too many` : "";
  counter.textContent = `${picked} of ${wanted} picked${excess}`;
}

// Autosave. One request is under way at a time, and carries all that changed before it left.

const REOPENED = "Saved, but no longer finished. Press Finish again.";
const wasFinished = state.textContent === "Finished";
let unsaved = false;
let saving = false;

async function save() {
  if (saving) return;
  saving = true;
  state.textContent = "Saving…";
  while (unsaved) {
    try {
      await send();
    } catch ({ cause: status }) {
      state.textContent = REFUSALS[status] ?? "Not saved yet. Trying again…";
      state.classList.add("unsaved");
      if (status in REFUSALS) {
        unsaved = false;
        break;
      }
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
  saving = false;
}

async function send() {
  const sent = picks();
  const body = new URLSearchParams({ do: "autosave", saved: saved.value, pick: sent.join(" "), [csrf.name]: csrf.value });
  const response = await fetch(location.pathname, { method: "POST", body, keepalive: true });
  if (!response.ok) throw new Error(response.statusText, { cause: response.status });
  const stored = await response.json();
  unsaved = picks().join() !== sent.join();
  // Show what another tab did, but keep what was clicked while the request was under way.
  for (const { box } of cards) {
    if (box.checked === sent.includes(box.value)) box.checked = stored.picked.includes(Number(box.value));
  }
  saved.value = stored.picked.join(" ");
  count();
  state.classList.toggle("unsaved", wasFinished && !stored.finished);
  if (!unsaved) state.textContent = stored.finished ? "Finished" : wasFinished ? REOPENED : "Saved";
}

function changed() {
  unsaved = true;
  count();
  save();
}

// Keys

function move(step) {
  const visible = cards.filter(({ item }) => !item.hidden);
  const here = visible.findIndex(({ box }) => box === document.activeElement);
  const barEnd = form.querySelector(".picking-bar").getBoundingClientRect().bottom;
  const next = here < 0 ? visible.find(({ item }) => item.getBoundingClientRect().bottom > barEnd) : visible[here + step];
  next?.box.focus({ preventScroll: true });
  next?.item.scrollIntoView({ block: "nearest" });
}

const inFilter = { Enter: () => move(1), ArrowDown: () => move(1) };
const anywhere = { j: () => move(1), k: () => move(-1), "/": () => filter.select() };
const toggle = () => document.activeElement.click();
const onBox = { ...anywhere, x: toggle, Enter: toggle };

document.addEventListener("keydown", (event) => {
  const keys = event.target === filter ? inFilter : event.target.type === "checkbox" ? onBox : anywhere;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
});

filter.addEventListener("input", applyFilter);
onlyPicked.addEventListener("change", applyFilter);
form.addEventListener("change", ({ target }) => target.name === "pick" && changed());
form.addEventListener("submit", () => (unsaved = false));
window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

// A long page can be clicked before this script arrives.
if (cards.some(({ box }) => box.checked !== box.defaultChecked)) changed();
else count();
