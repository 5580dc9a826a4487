// A key presses the control that lists it in `data-keys`.

document.addEventListener("keydown", (event) => {
  // A held key would vote on pairs that nobody has read, and Alt+← is the browser's.
  if (event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
  const control = document.querySelector(`[data-keys~="${CSS.escape(event.key.toLowerCase())}"]`);
  if (control) {
    event.preventDefault();
    // The second of two quick presses must not vote on a pair that has only just arrived.
    if (getComputedStyle(control).pointerEvents !== "none") control.click();
  }
});
