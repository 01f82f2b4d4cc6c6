// The player's cards, with the bonuses and the double when `legal` has a use for them.

/** @import { Child } from "../../table/api.js" */
/** @import { Sitting } from "./board.js" */
import { assets, card, h } from "../../table/api.js";
import { bonusCards, mayDouble, pickBonus, pickCard, pickDouble, picks } from "./picks.js";

const { t } = assets("49.3");

const ONE_ROW = 7;

/** @param {Sitting} table @param {number[]} values */
export function hand(table, values) {
  const { places, bonus, double } = picks(table);
  const idle = table.legal.length === 0;

  /** @param {Child} face @param {boolean} pressed @param {() => void} pick @param {Record<string, unknown>} props */
  function pickable(face, pressed, pick, props) {
    const state = { "aria-pressed": pressed, "aria-disabled": idle };
    return h("button.pick", { type: "button", onclick: !idle && pick, ...state, ...props }, face);
  }

  const buttons = values.map((value, place) => {
    const props = { key: `${value} ${place - values.indexOf(value)}`, vars: { place } };
    return pickable(card(value), places.includes(place), () => pickCard(table, place), props);
  });
  for (const value of bonusCards(table)) {
    const props = { key: `bonus ${value}`, "aria-label": t("bonus", { value }) };
    const pick = () => pickBonus(table, value);
    buttons.push(pickable(card(value, "bonus"), bonus.includes(value), pick, props));
  }
  if (mayDouble(table)) {
    const face = h("span.double", t("double"));
    buttons.push(pickable(face, double, () => pickDouble(table), { key: "double" }));
  }
  const props = { key: table.view.round, role: "group", "aria-label": t("hand") };
  return h(".hand", { ...props, class: buttons.length > ONE_ROW && "full" }, buttons);
}
