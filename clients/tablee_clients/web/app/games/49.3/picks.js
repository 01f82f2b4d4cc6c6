// The cards that the player has picked and not yet played. What may be picked, and where it leads,
// is read from `legal` and `outcomes`.

/** @import { Sitting } from "./board.js" */

/** @param {Sitting} table
 * @returns {{places: number[], bonus: number[], double: boolean}} Places are in the hand. */
export function picks(table) {
  return { places: [], bonus: [], double: false, ...table.draft };
}

/** @param {number[]} list @param {number} item */
function toggled(list, item) {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}

/** @param {Sitting} table @param {number} place */
export function pickCard(table, place) {
  const { places, double } = picks(table);
  table.setDraft({ places: toggled(places, place).slice(double ? -2 : -1) });
}

/** @param {Sitting} table @param {number} value */
export function pickBonus(table, value) {
  table.setDraft({ bonus: toggled(picks(table).bonus, value) });
}

/** @param {Sitting} table */
export function pickDouble(table) {
  const { places, double } = picks(table);
  table.setDraft({ double: !double, places: places.slice(0, 1) });
}

/** @param {Sitting} table */
function plays(table) {
  return table.legal.flatMap((action, index) =>
    action.kind === "play" ? [{ action, level: Number(table.outcomes?.[index]) }] : [],
  );
}

/** @param {Sitting} table */
export function mayDouble(table) {
  return plays(table).some(({ action }) => action.cards.length > 1);
}

/** @param {Sitting} table */
export function bonusCards(table) {
  return [
    ...new Set(
      plays(table)
        .flatMap(({ action }) => action.bonus ?? [])
        .map(Math.abs),
    ),
  ].sort();
}

/** The legal plays of exactly the cards picked, from the most negative signs up.
 * @param {Sitting} table */
export function choices(table) {
  const { places, bonus, double } = picks(table);
  if (double && places.length < 2) return [];
  /** @param {number[]} values */
  const unsigned = (values = []) => values.map(Math.abs).sort().join();
  const cards = unsigned(places.map((place) => table.view.hand?.[place] ?? 0));
  return plays(table)
    .filter(
      ({ action }) =>
        unsigned(action.cards) === cards && unsigned(action.bonus) === unsigned(bonus),
    )
    .reverse();
}

/** @param {number} value */
export function signed(value) {
  return value < 0 ? `−${-value}` : `+${value}`;
}
