// Any game, from its view, its schema and whatever words it brings.

/** @import { FullGame } from "../../table/board.js" */
/** @import { Schema } from "./options.js" */
import { t } from "../../i18n/language.js";
import { assets } from "../../table/assets.js";
import { board, controls } from "./board.js";
import { optionsForm, optionsSummary } from "./options.js";
import { Words } from "./words.js";

/**
 * What the server says of a game at `games/ID.json`.
 * @typedef {{options: Schema, by_seat: string[], score: string | null}} Description
 */

/** @type {Description} */
export const UNDESCRIBED = { options: {}, by_seat: [], score: null };

/** @param {string} id @param {Description} description @returns {FullGame} */
export function genericGame(id, description) {
  const own = assets(id).t;
  const words = new Words(own);
  /** @param {number} count */
  const score = (count) => ({
    label: own.has("score") ? own("score", { count }) : t("room.points", { count }),
  });
  return {
    board: (table) => board(table, description, words, score),
    controls: (table) => controls(table, words),
    prompt: () => (own.has("prompt") ? own("prompt") : t("table.chooseMove")),
    tips: () => ({}),
    describe: (action, names) => words.action(action, names),
    narrate: (event, names) => words.event(event, names),
    perform: async () => {},
    rules: () => own.keys("rules").map((name) => words.wording(`rules.${name}`, name)),
    options: (chosen, change) => optionsForm(description.options, chosen, change, words),
    summary: (chosen) => optionsSummary(description.options, chosen, words),
    conceal: () => null,
    secrets: true,
    playNow: {},
    epilogue: () => null,
    score,
    betweenMatches: () => "",
  };
}
