// A deck's values in words.

import { assets } from "../../table/api.js";

const { t } = assets("devine");

export const USUAL_DECK = Array.from({ length: 15 }, (_, index) => index + 1);

/** @param {Wire.DevineOptions} options */
export function valuesOf({ deck = USUAL_DECK }) {
  return [...deck].sort((a, b) => a - b);
}

/** Whether it has one of each number from its lowest to its highest. @param {number[]} values */
export function isRun(values) {
  return values.every((value, index) => value === values[0] + index);
}

/** Short enough for the board. @param {number[]} values */
export function deckInBrief(values) {
  const ends = { from: values[0], to: values.at(-1), count: values.length };
  return isRun(values) ? t("deck.run", ends) : t("deck.range", ends);
}

/** @param {number[]} values */
export function deckInFull(values) {
  return isRun(values)
    ? deckInBrief(values)
    : t("deck.list", { count: values.length, cards: values.join(", ") });
}
