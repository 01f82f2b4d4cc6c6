// One modal dialog at a time, over the screen.

/** @import { Child } from "./dom.js" */
import { t } from "../i18n/language.js";
import { closeOnBack } from "../platform/navigation.js";
import { redraw } from "../platform/redraw.js";
import { h, patch } from "./dom.js";
import { button, iconButton } from "./widgets.js";

/** @typedef {() => {title: string, content: Child} | null} Dialog Null closes it. */

const element = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
element.oncancel = closeDialog;
element.addEventListener("click", ({ target }) => target === element && closeDialog());

/** @type {Dialog | null} */
let current = null;

/** @param {Dialog} dialog */
export function openDialog(dialog) {
  current = dialog;
  closeOnBack(() => {
    const wasOpen = current !== null;
    closeDialog();
    return wasOpen;
  });
  redraw();
}

/** For after a wait: it closes the dialog that is open now, and no later one. */
export function closerOfCurrent() {
  const dialog = current;
  return () => current === dialog && closeDialog();
}

/** @param {Dialog} dialog */
export function isOpen(dialog) {
  return current === dialog;
}

export function closeDialog() {
  current = null;
  element.close();
  redraw();
}

/** @param {string} title @param {string} consequence @param {() => unknown} act */
export function confirmFirst(title, consequence, act) {
  openDialog(() => ({
    title,
    content: [
      h("p", consequence),
      h(".row", button(t("page.cancel"), closeDialog), button(title, closing(act), "danger")),
    ],
  }));
}

/** An action that first closes the dialog. @param {() => unknown} act */
export function closing(act) {
  return () => {
    closeDialog();
    return act();
  };
}

/** @param {Child} notices Drawn here, since all outside a modal is inert.
 * @returns {boolean} Whether a dialog is open. */
export function paintDialog(notices) {
  const shown = current?.();
  if (!shown) {
    current = null;
    element.close();
    patch(element, null);
    return false;
  }
  const heading = h("h2", { id: "dialog-title" }, shown.title);
  patch(element, [
    h(".dialog-head", heading, iconButton("close", t("page.close"), closeDialog)),
    h(".dialog-body.stack", { key: shown.title, tabindex: 0 }, shown.content),
    notices,
  ]);
  if (!element.open) element.showModal();
  else if (!element.contains(document.activeElement)) element.querySelector("button")?.focus();
  return true;
}
