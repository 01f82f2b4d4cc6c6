// 49.3 as it is taught, and its options as they are chosen.

import { assets, card, choice, icon, times, toggle } from "../../table/api.js";
import { gauge, MARKED } from "./gauge.js";

const { art, t } = assets("49.3");

const SEATS = 3;

export function rules() {
  return Object.entries({
    aim: gauge(MARKED),
    turn: [card("−5"), card("+5")],
    bounce: [card(3), icon("bounce"), card(5)],
    powers: [card(3, "bonus"), card(4, "bonus")],
    kings: [art("king"), art("king")],
  }).map(([name, picture]) => ({ picture, ...t.wording(`rules.${name}`) }));
}

/** @param {Wire.FortyNineThreeOptions} chosen */
export function summary(chosen) {
  return chosen.mixed_signs ? [t.wording("options.mixed_signs")] : [];
}

/**
 * @param {Wire.FortyNineThreeOptions} chosen
 * @param {(options: Wire.FortyNineThreeOptions) => unknown} change
 */
export function options(chosen, change) {
  return [
    choice(
      t.wording("options.minority"),
      times(SEATS, (seat) => [seat, t("seat", { seat: seat + 1 })]),
      chosen.minority,
      (minority) => change({ ...chosen, minority }),
    ),
    toggle(t.wording("options.mixed_signs"), !!chosen.mixed_signs, (mixed_signs) =>
      change({ ...chosen, mixed_signs }),
    ),
  ];
}
