// `t` holds every word of the page in the reader's language. English sets the shape, which the
// type check holds the others to.

import { prefer, preferences } from "../page/preferences.js";
import { devine as enDevine } from "./en/devine.js";
import { parliament as enParliament } from "./en/forty-nine-three.js";
import { room as enRoom } from "./en/room.js";
import { screens as enScreens } from "./en/screens.js";
import { devine as frDevine } from "./fr/devine.js";
import { parliament as frParliament } from "./fr/forty-nine-three.js";
import { room as frRoom } from "./fr/room.js";
import { screens as frScreens } from "./fr/screens.js";

const english = { ...enScreens, ...enRoom, devine: enDevine, parliament: enParliament };

/** @type {Map<string, typeof english>} */
export const LANGUAGES = new Map([
  ["en", english],
  ["fr", { ...frScreens, ...frRoom, devine: frDevine, parliament: frParliament }],
]);

const wished = [preferences.language, ...navigator.languages.map((tag) => tag.split("-")[0])];

export let language = wished.find((code) => LANGUAGES.has(code)) ?? "en";
export let t = LANGUAGES.get(language) ?? english;

/** @param {string} code */
export function speakIn(code) {
  language = code;
  t = LANGUAGES.get(code) ?? english;
  prefer({ language });
}

/** For names that a newer server may add to, such as bot levels.
 * @param {Record<string, string>} words @param {string} name */
export function wordFor(words, name, fallback = name) {
  return Object.hasOwn(words, name) ? words[name] : fallback;
}

/** @param {string[]} items */
export function list(items) {
  return new Intl.ListFormat(language).format(items);
}

/** @param {number} share */
export function percent(share) {
  return share.toLocaleString(language, { style: "percent" });
}
