// A card is played in two steps: pick it, then choose the sign, which shows where it leads.

/** @import { Session } from "./board.js" */
import { art, icon } from "../../page/art.js";
import { h } from "../../page/dom.js";
import { t } from "../../phrases/language.js";
import { moveButton } from "../pieces.js";
import { MARKED } from "./gauge.js";
import { hand } from "./hand.js";
import { bonusCards, choices, mayDouble, picks, signed } from "./picks.js";

/** @param {Wire.FortyNineThreeAction} action */
export function describe(action) {
  if (action.kind === "take_king") return t.parliament.takeKing[action.source];
  return [...action.cards, ...(action.bonus ?? [])].map(signed).join(" ");
}

/** @param {Session} table */
export function prompt(table) {
  const words = t.parliament;
  if (table.view.phase === "king") return words.askKing;
  if (choices(table).length) return words.askSign;
  return picks(table).double ? words.askTwo : words.askCard;
}

/** @param {Session} table */
export function controls(table) {
  const kings = table.legal.filter((action) => action.kind === "take_king");
  if (kings.length) {
    return h(
      ".moves.crowning",
      kings.map((action) =>
        moveButton(table, action, [art("king"), describe(action)], { class: "primary" }),
      ),
    );
  }
  return table.view.hand && [hand(table, table.view.hand), table.legal.length > 0 && signs(table)];
}

/** @param {Session} table */
function signs(table) {
  const buttons = choices(table).map(({ action, level }) =>
    moveButton(
      table,
      action,
      [
        h("span", describe(action)),
        icon("onward"),
        h("b.outcome", { class: level === MARKED && "marked" }, level),
      ],
      {
        class: "primary",
        "aria-label": t.parliament.playTo(describe(action), level),
      },
    ),
  );
  return h(".moves.signs", { class: buttons.length > 2 && "many" }, buttons);
}

/** @param {Session} table */
export function tips(table) {
  const { tips } = t.parliament;
  const playing = table.view.phase === "play";
  const minority = table.seat === table.view.minority;
  return {
    minority: playing && minority && tips.minority,
    majority: playing && !minority && tips.majority,
    bonus: bonusCards(table).length > 0 && tips.bonus,
    bounce: playing && tips.bounce,
    double: mayDouble(table) && tips.double,
    block: playing && !minority && table.view.hand?.length === 1 && tips.block,
    king: !playing && tips.king,
  };
}
