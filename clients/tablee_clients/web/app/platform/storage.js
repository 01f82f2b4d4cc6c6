// What this browser remembers. Two servers under one host name keep apart by their paths.

import { redraw } from "./redraw.js";

const PREFIX = `tablee:${new URL(".", location.href).pathname}:`;

/** For a browser whose storage is blocked or full. @type {Map<string, string>} */
const unsaved = new Map();

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function recall(key, fallback) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value Null forgets it.
 * @returns {boolean} Whether that outlasts this page. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, JSON.stringify(value));
    return false;
  }
}

const DEFAULTS = {
  /** Empty to follow the browser. */
  language: "",
  /** Empty to follow the device. */
  theme: "",
  sound: true,
  vibration: true,
  tips: true,
  tipsSeen: /** @type {string[]} */ ([]),
  /** Players whose talk is hidden. */
  muted: /** @type {string[]} */ ([]),
  /** The one that the home page shows. */
  game: "",
  botLevel: /** @type {Wire.AddBot["level"]} */ ("easy"),
};

export const preferences = { ...DEFAULTS, ...recall("preferences", {}) };
// Tips are stored under their game's id, but older pages called 49.3 "parliament".
preferences.tipsSeen = preferences.tipsSeen.map((tip) => tip.replace(/^parliament\//, "49.3/"));

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  remember("preferences", Object.assign(preferences, changes));
  redraw();
}
