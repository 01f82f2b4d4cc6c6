// A game's board as a room and a replay show it.

/** @import { Game, Table } from "./api.js" */
/** @import { Occupant } from "./pieces.js" */
/** @import { Position, Timeline } from "./timeline.js" */
import { initial, t } from "../i18n/language.js";
import { h } from "../ui/dom.js";
import { symbolOf } from "./assets.js";

const LONG_STORY = 4;

/** A game with nothing left out but what has no default.
 * @typedef {Required<Omit<Game, "cameOff">> & Pick<Game, "cameOff">} FullGame */

/** A position that can be looked at, and not played.
 * @param {Pick<Position, "game" | "view" | "turn">} position @param {Occupant[]} occupants
 * @param {object} options @returns {Table} */
export function stillTable({ game, view, turn }, occupants, options) {
  return {
    view,
    options,
    aid: null,
    turn,
    seat: null,
    names: occupants.map(({ name }) => name),
    legal: [],
    outcomes: null,
    play() {},
    draft: {},
    setDraft() {},
    context: { position: "", occupants, clock: null, costume: symbolOf(game, "costume") },
  };
}

/** The board, what is being proclaimed over it, and the latest turn in words.
 * @param {FullGame} game @param {Table} table @param {Timeline} timeline */
export function boardAndStory(game, table, { proclamation, story }) {
  return [
    h(
      ".board",
      { vars: { seats: table.names.length } },
      game.board(table),
      proclamation &&
        h(
          "p.proclamation",
          { key: proclamation.text, class: proclamation.mood, "aria-hidden": true },
          proclamation.text,
        ),
    ),
    h("p.story", { class: story.length > LONG_STORY && "long" }, story.join(" ")),
  ];
}

/** @param {string} name */
export function turnOf(name) {
  return t("table.turnOf", { name, context: initial(name) });
}
