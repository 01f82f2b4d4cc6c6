/** @import { Game, Table } from "./game.js" */
/** @import { Timeline } from "./timeline.js" */
import { h } from "../page/dom.js";

/** A game's board, what is being proclaimed over it, and the latest turn in words.
 * @param {Game} game @param {Table} table @param {Timeline} timeline */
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
    h("p.story", story.join(" ")),
  ];
}
