// The generic board: each seat with what goes by seat, and the rest of the view on the felt.

/** @import { Table } from "../../table/api.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Description } from "./game.js" */
/** @import { Words } from "./words.js" */
import { t } from "../../i18n/language.js";
import { card, moveButton, pictured, seatTile, times } from "../../table/pieces.js";
import { h } from "../../ui/dom.js";
import { namesASeat } from "./words.js";

const CARD_LENGTH = 4;

/** @param {Table} table @param {Description} description @param {Words} words
 * @param {(score: number) => {label: string}} scoreOf */
export function board(table, { by_seat, score }, words, scoreOf) {
  const { names } = table;
  const fields = Object.entries(table.view ?? {});
  const bySeat = fields.filter(
    ([name, values]) => by_seat.includes(name) && values?.length === names.length,
  );
  // What is null is mostly what this seat may not see, such as a watcher's hand.
  const shared = fields.filter((field) => !bySeat.includes(field) && field[1] !== null);

  /** @param {number} seat */
  function tile(seat) {
    const points = bySeat.find(([name]) => name === score)?.[1][seat];
    const rows = bySeat.filter(([name]) => name !== score);
    return seatTile(
      table,
      seat,
      points !== undefined && pictured("b.points", scoreOf(points).label, points, { key: points }),
      rows.length > 0 &&
        h(
          "dl",
          rows.map(([name, values]) => [
            h("dt", words.field(name)),
            h("dd", words.value(values[seat], name, names)),
          ]),
        ),
    );
  }

  /** @param {unknown} value @param {string} name @returns {Child} */
  function draw(value, name) {
    if (!Array.isArray(value) || !value.length) return h("b", words.value(value, name, names));
    const texts = value.map((item) => words.value(item, name, names));
    const cards = !namesASeat(name) && texts.every((text) => text.length <= CARD_LENGTH);
    return texts.map((text, index) =>
      cards && typeof value[index] !== "boolean" ? card(text) : h("span.chip", text),
    );
  }

  return [
    h("ul.seats.generic", times(names.length, tile)),
    h(
      "section.scene.generic",
      { tabindex: 0, "aria-label": t("table.view") },
      h(
        "dl",
        shared.map(([name, value]) =>
          h("div", h("dt", words.field(name)), h("dd", draw(value, name))),
        ),
      ),
    ),
  ];
}

/** @param {Table} table @param {Words} words */
export function controls(table, words) {
  const buttons = table.legal.map((action, index) => {
    const outcome = table.outcomes?.[index] ?? null;
    return moveButton(table, action, [
      words.action(action, table.names),
      outcome !== null && ` → ${words.value(outcome)}`,
    ]);
  });
  return buttons.length > 0 && h(".moves.generic", buttons);
}
