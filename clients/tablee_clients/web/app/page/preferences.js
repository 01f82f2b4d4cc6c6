import { redraw } from "./redraw.js";
import { recall, remember } from "./stored.js";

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

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  remember("preferences", Object.assign(preferences, changes));
  redraw();
}
