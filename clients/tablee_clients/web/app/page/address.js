// What follows the `#` says which screen is on show.

/** @param {string} path @param {{replace?: boolean}} [how] */
export function go(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", path ? `#${path}` : location.pathname);
  reopen();
}

/** Open the current address afresh. */
export function reopen() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** @returns {[string, string]} The screen's name and its argument. */
export function currentPath() {
  let path = location.hash.slice(1);
  try {
    path = decodeURIComponent(path);
  } catch {
    // A link that was cut short is read as it stands, and leads to "no such room".
  }
  const [name = "", ...rest] = path.split("/");
  return [name, rest.join("/")];
}

/** A room's code as the server writes it. @param {string} typed */
export function tidyCode(typed) {
  return typed
    .replace(/^.*[#/]|[\s\-\u2010-\u2015]/g, "")
    .toUpperCase()
    .slice(0, 64);
}
