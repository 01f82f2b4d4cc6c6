// 49.3 as it is taught, and its options as they are chosen.

import { assets, card, choice, icon, times, toggle } from "../../table/api.js";
import { gauge, MARKED } from "./gauge.js";

const { art, t } = assets("49.3");

const SEATS = 3;
const MOST_ROUNDS = 20;

/** @param {Wire.FortyNineThreeOptions} [chosen] */
export function rules(chosen) {
  const end = chosen?.rounds
    ? {
        picture: art("point"),
        label: t("rules.short.label"),
        help: t("tips.short", { count: chosen.rounds }),
      }
    : { picture: [art("king"), art("king")], ...t.wording("rules.kings") };
  const steps = Object.entries({
    aim: gauge(MARKED),
    turn: [card("−5"), card("+5")],
    bounce: [card(3), icon("bounce"), card(5)],
    [chosen?.mixed_signs ? "powersMixed" : "powers"]: [card(3, "bonus"), card(4, "bonus")],
    keep: gauge(MARKED, { covered: [1, 2, 5, 8, 10, 13, 14, 17] }),
  });
  return [...steps.map(([name, picture]) => ({ picture, ...t.wording(`rules.${name}`) })), end];
}

/** @param {number | null | undefined} rounds */
function lengthOf(rounds) {
  return rounds ? t("rounds", { count: rounds }) : t("fourKings");
}

/** @param {Wire.FortyNineThreeOptions} chosen */
export function summary(chosen) {
  const length = { label: t("options.rounds.label"), help: lengthOf(chosen.rounds) };
  return chosen.mixed_signs ? [length, t.wording("options.mixed_signs")] : [length];
}

/**
 * @param {Wire.FortyNineThreeOptions} chosen
 * @param {(options: Wire.FortyNineThreeOptions) => unknown} change
 */
export function options(chosen, change) {
  return [
    choice(
      t.wording("options.rounds"),
      [undefined, ...times(MOST_ROUNDS, (index) => index + 1)].map((rounds) => [
        rounds,
        lengthOf(rounds),
      ]),
      chosen.rounds ?? undefined,
      (rounds) => change({ ...chosen, rounds }),
    ),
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
