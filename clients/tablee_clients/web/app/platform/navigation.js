// What follows the `#` says which screen is on show.

/** @import { Target } from "../../sdk/links.js" */
import { parseTarget } from "../../sdk/links.js";

let open = async () => {};

/** @param {() => Promise<void>} opener Opens the screen of the current address. */
export function navigateWith(opener) {
  open = opener;
  addEventListener("hashchange", reopen);
  reopen();
}

/** Ends once the screen is open.
 * @param {string} path @param {{replace?: boolean}} [how] */
export function go(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", path ? `#${path}` : location.pathname);
  return reopen();
}

/** Open the current address afresh. */
export function reopen() {
  return open();
}

/** What this entry of the browser's history keeps through a reload, Back and Forward.
 * @param {object} notes */
export function noteInHistory(notes) {
  const state = { ...history.state, ...notes };
  // Safari throws if this is called too often.
  if (JSON.stringify(state) !== JSON.stringify(history.state)) history.replaceState(state, "");
}

export function currentTarget() {
  return parseTarget(location.hash);
}

/** @param {Target} target @returns {string} What follows the `#` of its link. */
export function pathOf({ screen, argument }) {
  const named = screen === "home" || screen === "room" ? "" : screen;
  return [named, encodeURIComponent(argument)].filter(Boolean).join("/");
}
