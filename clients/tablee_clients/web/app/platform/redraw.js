// The page is drawn whole from its state: whoever changes that state calls `redraw`.

let paint = () => {};
let due = false;
/** The id of the control that had the focus when it went away. */
let missed = "";

/** @param {() => void} painter */
export function paintWith(painter) {
  paint = painter;
  redraw();
}

export function redraw() {
  if (due) return;
  due = true;
  // Not an animation frame: a hidden tab has none, and its title must still change.
  setTimeout(() => {
    due = false;
    keepingFocus(paint);
  });
}

/**
 * When the focused control goes away, the focus waits on the nearest region that can hold it, and
 * returns to that control if it comes back.
 * @param {() => void} change
 */
function keepingFocus(change) {
  const focused = document.activeElement;
  const region = focused?.parentElement?.closest("[tabindex='-1']:not(main)");
  change();
  if (focused && !focused.isConnected) {
    missed = focused.id;
    const start = document.querySelector("[data-first-focus]") ?? document.querySelector("main");
    const heir = region?.isConnected ? region : start;
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  } else if (missed && focused?.matches("[tabindex='-1']")) {
    document.getElementById(missed)?.focus({ preventScroll: true });
  } else {
    missed = "";
  }
}
