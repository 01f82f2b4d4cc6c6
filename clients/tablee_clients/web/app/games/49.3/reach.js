// The minority's aid, which gives each card of its hand the levels from which that card reaches 9.

/** @import { Sitting } from "./board.js" */
import { bonusCards, picks } from "./picks.js";

/** The levels that the hand covers, and those of them that playing the cards picked gives up.
 * @param {Sitting} table @returns {{covered: number[], lost: number[]} | null} */
export function reach(table) {
  /** @type {number[][] | null} */
  const byCard = table.aid;
  if (!byCard) return null;
  const covered = [...new Set(byCard.flat())];
  const last = bonusCards(table).length > 0;
  const kept = byCard.filter((_, place) => last || !picks(table).places.includes(place)).flat();
  return { covered, lost: covered.filter((level) => !kept.includes(level)) };
}
