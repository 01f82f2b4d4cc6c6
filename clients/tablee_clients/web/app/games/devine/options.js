// Devine's options, as they are chosen and as they are summed up.

import {
  assets,
  card,
  choice,
  h,
  pictured,
  readNumbers,
  textInput,
  times,
  toggle,
} from "../../table/api.js";
import { deckInBrief, deckInFull, valuesOf } from "./deck.js";

const { t } = assets("devine");

const VARIANTS = /** @type {const} */ (["memory_aid", "lives", "revolver", "diamonds"]);
const SEATS = 5;

/** @param {Wire.DevineOptions} chosen */
export function summary(chosen) {
  return [
    ...VARIANTS.filter((name) => chosen[name]).map((name) => t.wording(`options.${name}`)),
    { label: t("options.deck.label"), help: deckInFull(valuesOf(chosen)) },
  ];
}

/** @param {Wire.DevineOptions} chosen @param {(options: Wire.DevineOptions) => unknown} change */
export function options(chosen, change) {
  /** The Revolver comes and goes with the lives. @param {string} name @param {boolean} on */
  const switched = (name, on) => ({
    [name]: on,
    ...(name === "revolver" && on && { lives: true }),
    ...(name === "lives" && !on && { revolver: false }),
  });
  const values = valuesOf(chosen);
  return [
    VARIANTS.map((name) =>
      toggle(t.wording(`options.${name}`), !!chosen[name], (on) =>
        change({ ...chosen, ...switched(name, on) }),
      ),
    ),
    h(
      "details",
      h("summary", h("span.explained", t("moreOptions"), h("small", deckInBrief(values)))),
      textInput(t.wording("options.deck"), chosen.deck?.join(", ") ?? "", (typed) => {
        const deck = readNumbers(typed);
        return change({ ...chosen, deck: deck.length ? deck : undefined });
      }),
      pictured(
        ".understood.game-devine",
        deckInFull(values),
        h(
          ".loot",
          values.map((value) => card(value)),
        ),
      ),
      choice(
        t.wording("options.first"),
        times(SEATS, (seat) => [seat, t("seat", { seat: seat + 1 })]),
        chosen.first,
        (first) => change({ ...chosen, first }),
      ),
    ),
  ];
}
