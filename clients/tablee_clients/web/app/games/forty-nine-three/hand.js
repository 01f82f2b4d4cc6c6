// The player's cards, with the bonuses and the double when `legal` has a use for them.

/** @import { Child, Props } from "../../page/dom.js" */
/** @import { Session } from "./board.js" */
import { h } from "../../page/dom.js";
import { t } from "../../phrases/language.js";
import { card } from "../pieces.js";
import { bonusCards, mayDouble, pickBonus, pickCard, pickDouble, picks } from "./picks.js";

const ONE_ROW = 7;

/** @param {Session} table @param {number[]} values */
export function hand(table, values) {
  const words = t.parliament;
  const { places, bonus, double } = picks(table);
  const idle = table.legal.length === 0;

  /** @param {Child} face @param {boolean} pressed @param {() => void} pick @param {Props} props */
  function pickable(face, pressed, pick, props) {
    const state = { "aria-pressed": pressed, "aria-disabled": idle };
    return h("button.pick", { type: "button", onclick: !idle && pick, ...state, ...props }, face);
  }

  const buttons = values.map((value, place) => {
    const props = { key: `${value} ${place - values.indexOf(value)}`, vars: { place } };
    return pickable(card(value), places.includes(place), () => pickCard(table, place), props);
  });
  for (const value of bonusCards(table)) {
    const props = { key: `bonus ${value}`, "aria-label": words.bonus(value) };
    const pick = () => pickBonus(table, value);
    buttons.push(pickable(card(value, "bonus"), bonus.includes(value), pick, props));
  }
  if (mayDouble(table)) {
    const face = h("span.double", words.double);
    buttons.push(pickable(face, double, () => pickDouble(table), { key: "double" }));
  }
  const props = { key: table.view.round, role: "group", "aria-label": words.hand };
  return h(".hand", { ...props, class: buttons.length > ONE_ROW && "full" }, buttons);
}
