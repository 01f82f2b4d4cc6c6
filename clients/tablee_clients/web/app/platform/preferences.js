import { redraw } from "./redraw.js";
import { recall, remember } from "./storage.js";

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
