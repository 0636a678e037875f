// Puts the overlay within reach of the keyboard.

const overlay = /** @type {HTMLDetailsElement} */ (document.getElementById("cursus-overlay"));

document.body.prepend(overlay); // first in the Tab order; it is fixed, so nothing moves

addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || !overlay.open || document.querySelector(":modal, :popover-open")) return;
    if (overlay.contains(document.activeElement)) overlay.querySelector("summary")?.focus();
    overlay.open = false;
  },
  { capture: true }, // before the same key closes a dialog, which has it first
);
