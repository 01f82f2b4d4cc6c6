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

/** A file did not come, as opposed to one that came and is faulty. */
export class DownloadError extends Error {}

/** Whether each module has come; null where the browser can't tell.
 * @type {Map<string, Promise<boolean | null>>} */
const preloads = new Map();

/** Asks for all that it imports at once, where a browser would find that level by level.
 * @param {string} path From `app/`. @returns {Promise<any>} */
export async function importModule(path) {
  const arrivals = [`app/${path}`, ...(contents.imports[`app/${path}`] ?? [])].map(preload);
  try {
    return await import(fileUrl(`app/${path}`));
  } catch (error) {
    const came = await Promise.all(arrivals);
    const missing = came.includes(null) ? error instanceof TypeError : came.includes(false);
    throw missing ? new DownloadError(String(error)) : error;
  }
}

/** @param {string} path */
function preload(path) {
  const able = document.createElement("link").relList.supports("modulepreload");
  const arrival =
    preloads.get(path) ?? (able ? addLink("modulepreload", fileUrl(path)) : Promise.resolve(null));
  preloads.set(path, arrival);
  return arrival;
}

/** @param {string} rel @param {string} href @returns {Promise<boolean>} Whether it came. */
function addLink(rel, href) {
  return new Promise((resolve) => {
    const handlers = { onload: () => resolve(true), onerror: () => resolve(false) };
    document.body.append(Object.assign(document.createElement("link"), { rel, href, ...handlers }));
  });
}

/** @param {string} path From the web client's folder. */
export function fileUrl(path) {
  return new URL(path.split("/").map(encodeURIComponent).join("/"), ROOT).href;
}

/** @param {string} url @returns {Promise<string>} */
export async function fetchText(url, tries = FETCH_TRIES) {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await response.text();
  } catch (error) {
    if (tries === 1) throw new DownloadError(`${url}: ${error}`);
    return fetchText(url, tries - 1);
  }
}

/** @param {string} href */
export async function loadStyles(href) {
  if (!(await addLink("stylesheet", href))) throw new DownloadError(href);
}
