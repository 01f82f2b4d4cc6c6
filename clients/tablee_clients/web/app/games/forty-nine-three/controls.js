// A card is played in two steps: pick it, then choose the sign, which shows where it leads.

/** @import { Child, Props } from "../../page/dom.js" */
/** @import { Session } from "./board.js" */
import { art, icon } from "../../page/art.js";
import { h } from "../../page/dom.js";
import { t } from "../../phrases/language.js";
import { card, moveButton } from "../pieces.js";
import { MARKED } from "./gauge.js";
import {
  bonusCards,
  choices,
  mayDouble,
  pickBonus,
  pickCard,
  pickDouble,
  picks,
  signed,
} from "./picks.js";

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

/** @param {Session} table @param {number[]} values */
function hand(table, values) {
  const words = t.parliament;
  const { places, bonus, double } = picks(table);
  const idle = table.legal.length === 0;
  /** @param {string} key @param {Child} face @param {boolean} pressed @param {() => void} pick
   * @param {Props} [props] */
  const pickable = (key, face, pressed, pick, props) =>
    h(
      "button.pick",
      {
        key,
        type: "button",
        "aria-pressed": pressed,
        "aria-disabled": idle,
        onclick: !idle && pick,
        ...props,
      },
      face,
    );
  const buttons = [
    ...values.map((value, place) =>
      pickable(
        `${value} ${place - values.indexOf(value)}`,
        card(value),
        places.includes(place),
        () => pickCard(table, place),
        { vars: { place } },
      ),
    ),
    ...bonusCards(table).map((value) =>
      pickable(
        `bonus ${value}`,
        card(value, "bonus"),
        bonus.includes(value),
        () => pickBonus(table, value),
        { "aria-label": words.bonus(value) },
      ),
    ),
    ...(mayDouble(table)
      ? [pickable("double", h("span.double", words.double), double, () => pickDouble(table))]
      : []),
  ];
  const props = {
    key: table.view.round,
    class: buttons.length > 7 && "full",
    role: "group",
    "aria-label": words.hand,
  };
  return h(".hand", props, buttons);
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
