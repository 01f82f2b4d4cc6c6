// Devine's options, as they are chosen and as they are summed up.

import { assets, choice, h, textInput, times, toggle } from "../../table/api.js";

const { t } = assets("devine");

const VARIANTS = /** @type {const} */ (["memory_aid", "lives", "revolver", "diamonds"]);
const SEATS = 5;

/** @param {Wire.DevineOptions} chosen */
export function summary(chosen) {
  return [
    ...VARIANTS.filter((name) => chosen[name]).map((name) => t.wording(`options.${name}`)),
    { label: t("options.deck.label"), help: chosen.deck?.join(" ") },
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
  return [
    VARIANTS.map((name) =>
      toggle(t.wording(`options.${name}`), !!chosen[name], (on) =>
        change({ ...chosen, ...switched(name, on) }),
      ),
    ),
    h(
      "details",
      h("summary", t("moreOptions")),
      choice(
        t.wording("options.first"),
        times(SEATS, (seat) => [seat, t("seat", { seat: seat + 1 })]),
        chosen.first,
        (first) => change({ ...chosen, first }),
      ),
      textInput(t.wording("options.deck"), chosen.deck?.join(" ") ?? "", (typed) =>
        change({ ...chosen, deck: readDeck(typed) }),
      ),
    ),
  ];
}

/** What is no deck is sent as it is, for the server to refuse.
 * @param {string} typed @returns {any} Undefined, for the usual deck, if nothing was typed. */
function readDeck(typed) {
  return /[^\d\s,;]/.test(typed) ? typed : typed.match(/\d+/g)?.map(Number);
}
