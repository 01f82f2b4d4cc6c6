/** @import { Connection } from "../connection/connection.js" */
/** @import { Game } from "./game.js" */
import { h } from "../page/dom.js";
import { openSheet } from "../page/sheet.js";
import { t } from "../phrases/language.js";
import { devine } from "./devine/game.js";
import { fortyNineThree } from "./forty-nine-three/game.js";
import { plain } from "./plain.js";

/** @type {Map<string, Game>} */
export const GAMES = new Map(
  /** @type {[string, Game][]} */ ([
    ["devine", devine],
    ["49.3", fortyNineThree],
  ]),
);

/** @param {string} id */
export function gameOf(id) {
  return GAMES.get(id) ?? plain;
}

/** @param {Connection} connection @param {string} id @returns {Wire.GameInfo} */
export function infoOf(connection, id) {
  const offered = connection.welcome?.games.find((info) => info.id === id);
  return offered ?? { id, title: id, credit: null, min_seats: 1, max_seats: 0 };
}

/** @param {Wire.GameInfo} info */
export function credit(info) {
  return info.credit && h("p.credit", info.credit);
}

/** @param {Wire.GameInfo} info */
export function openRules(info) {
  const { rules, look } = gameOf(info.id);
  openSheet(() => ({
    title: t.room.rulesOf(info.title),
    content: [h("ol.rules", { class: look }, rules?.()), credit(info)],
  }));
}
