// One modal sheet at a time, over the screen.

/** @import { Child } from "./dom.js" */
import { t } from "../phrases/language.js";
import { h, patch } from "./dom.js";
import { redraw } from "./redraw.js";
import { button, iconButton } from "./widgets.js";

/** @typedef {() => {title: string, content: Child} | null} Sheet Null closes it. */

const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
dialog.oncancel = closeSheet;
dialog.addEventListener("click", ({ target }) => target === dialog && closeSheet());

/** @type {Sheet | null} */
let current = null;

/** @param {Sheet} sheet */
export function openSheet(sheet) {
  current = sheet;
  redraw();
}

export function closeSheet() {
  current = null;
  dialog.close();
  redraw();
}

/** @param {string} title @param {string} consequence @param {() => unknown} act */
export function confirmFirst(title, consequence, act) {
  openSheet(() => ({
    title,
    content: [
      h("p", consequence),
      h(".row", button(t.page.cancel, closeSheet), button(title, closing(act), "danger")),
    ],
  }));
}

/** An action that first closes the sheet. @param {() => unknown} act */
export function closing(act) {
  return () => {
    closeSheet();
    return act();
  };
}

/** @param {Child} notices Drawn here, since all outside a modal is inert.
 * @returns {boolean} Whether a sheet is open. */
export function paintSheet(notices) {
  const sheet = current?.();
  if (!sheet) {
    current = null;
    dialog.close();
    patch(dialog, null);
    return false;
  }
  const heading = h("h2", { id: "sheet-title" }, sheet.title);
  patch(dialog, [
    h(".sheet-head", heading, iconButton("close", t.page.close, closeSheet)),
    h(".sheet-body.stack", { key: sheet.title, tabindex: 0 }, sheet.content),
    notices,
  ]);
  if (!dialog.open) dialog.showModal();
  else if (!dialog.contains(document.activeElement)) dialog.querySelector("button")?.focus();
  return true;
}
