const KEPT_MS = 60_000;

/** Has the browser save a text as a file, in UTF-8.
 * @param {string} filename @param {string} type @param {string} text */
export function download(filename, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
