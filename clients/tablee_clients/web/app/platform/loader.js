// Fetches the parts of the page that its first screen can do without.

const FETCH_TRIES = 3;
const ROOT = new URL("../../", import.meta.url);

/**
 * @typedef {object} GameFiles
 * @property {string} folder Under `games/`.
 * @property {string[]} styles
 * @property {boolean} art
 * @property {boolean} words
 * @property {boolean} board Whether it has a `game.js`.
 * @property {boolean} open_view Whether its replays show all cards.
 */

/**
 * What the server has, as it wrote it into the page.
 * @typedef {object} Contents
 * @property {string} build
 * @property {Record<string, {name: string, boot: Record<string, string>}>} languages
 * @property {Record<string, GameFiles>} games By id.
 * @property {Record<string, string[]>} imports All that each lazily loaded module needs.
 */

/** @type {Contents} */
export const contents = JSON.parse(document.getElementById("contents")?.textContent ?? "");

/** Asks for all that it imports at once, where a browser would find that level by level.
 * @param {string} path From `app/`. @returns {Promise<any>} */
export async function importModule(path) {
  const files = [...(contents.imports[`app/${path}`] ?? []), `app/${path}`];
  return (await Promise.all(files.map((file) => import(fileUrl(file))))).at(-1);
}

/** @param {string} path From the web client's folder. */
export function fileUrl(path) {
  return new URL(path.split("/").map(encodeURIComponent).join("/"), ROOT).href;
}

/** @param {string} url @returns {Promise<string>} Rejected with a `TypeError`, as `fetch` is. */
export async function fetchText(url, tries = FETCH_TRIES) {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new TypeError(`${url}: ${response.status}`);
    return await response.text();
  } catch (error) {
    if (tries === 1) throw error;
    return fetchText(url, tries - 1);
  }
}

/** @param {string} href */
export function loadStyles(href) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new TypeError(`${href} did not load`));
    const link = document.createElement("link");
    document.body.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
  });
}
