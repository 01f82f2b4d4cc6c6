// What follows the `#` says which screen is on show.

/** @import { Target } from "../../sdk/links.js" */
import { parseTarget } from "../../sdk/links.js";

let open = async () => {};
/** The entry of the browser's history that is on show, to tell which one Back has left. */
let entry = { href: location.href, state: history.state };
/** Gives whether there was anything to close. */
let closeOverlay = () => false;

// An overlay's entry outlasts it, since taking it away would race with the next navigation. So if
// Back finds the overlay closed already, it goes one entry further.
addEventListener("popstate", () => {
  const left = entry;
  entry = { href: location.href, state: history.state };
  const closed = closeOverlay();
  if (left.state?.replaces === entry.href && !left.state.overlay) {
    write(true, { ...left.state, replaces: entry.state?.replaces }, left.href);
    return history.back();
  }
  if (left.href !== entry.href || !left.state?.overlay || entry.state?.overlay) return;
  noteInHistory({ ...left.state, overlay: false });
  if (!closed) history.back();
});

/** @param {boolean} replace @param {object | null} state @param {string} [url] */
function write(replace, state, url) {
  history[replace ? "replaceState" : "pushState"](state, "", url);
  entry = { href: location.href, state };
}

/** Gives something that lies over the screen an entry of its own, so that Back closes it.
 * @param {() => boolean} close Gives whether it was still open. */
export function closeOnBack(close) {
  closeOverlay = close;
  if (!history.state?.overlay) write(false, { ...history.state, overlay: true });
}

/** @param {() => Promise<void>} opener Opens the screen of the current address. */
export function navigateWith(opener) {
  open = opener;
  addEventListener("hashchange", ({ newURL }) => newURL === location.href && reopen());
  reopen();
}

/** Ends once the screen is open.
 * @param {string} path
 * @param {{replace?: boolean, notes?: object}} [how] `notes` are as for `noteInHistory`. */
export function go(path, { replace = false, notes } = {}) {
  const { overlay, replaces } = history.state ?? {};
  // The entry to be replaced may lie under an overlay's. Then Back passes over it.
  const state = { ...notes, ...(replace && { replaces: overlay ? location.href : replaces }) };
  write(replace || overlay, state, path ? `#${path}` : location.pathname);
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
  if (JSON.stringify(state) !== JSON.stringify(history.state)) write(true, state);
}

export function currentTarget() {
  return parseTarget(location.hash);
}

/** @param {Target} target @returns {string} What follows the `#` of its link. */
export function pathOf({ screen, argument }) {
  const named = screen === "home" || screen === "room" ? "" : screen;
  return [named, encodeURIComponent(argument)].filter(Boolean).join("/");
}
