// The end of a match: who won, and the scores.

/** @import { Child } from "./api.js" */
/** @import { Occupant } from "./pieces.js" */
import { list, t } from "../i18n/language.js";
import { art, h } from "../ui/dom.js";
import { face, pictured, seatColour, times } from "./pieces.js";

const CONFETTI = 24;

/** @param {Wire.Result} result @param {string[]} names */
export function verdict({ winners, ended }, names) {
  if (ended === "abandoned") return t("result.abandoned");
  if (names.length === 1 || !winners.length) return t("result.alone");
  return t("result.won", {
    names: list(winners.map((seat) => names[seat])),
    count: winners.length,
  });
}

/** The seats from first to last, each with its step's height from 0 to 1. The winners lead, and
 * tell whether a high score is good. @param {Wire.Result} result */
export function ranking({ winners, scores }) {
  const seats = scores.map((score, seat) => ({ seat, score, won: winners.includes(seat) }));
  const best = Math.max(...winners.map((seat) => scores[seat]));
  const lowestWins = winners.length > 0 && seats.every(({ won, score }) => won || score > best);
  /** @param {typeof seats[0]} a @param {typeof seats[0]} b */
  const order = (a, b) => +b.won - +a.won || (lowestWins ? a.score - b.score : b.score - a.score);
  return [...seats].sort(order).map((entry) => {
    const ahead = seats.filter((other) => order(other, entry) < 0).length;
    return { ...entry, height: 1 - ahead / Math.max(1, seats.length - 1) };
  });
}

/** @param {Wire.Result} result @param {Occupant[]} occupants
 * @param {(score: number) => {label: string, picture?: Child}} scoreOf */
export function podium(result, occupants, scoreOf) {
  const confetti = times(result.winners.length && CONFETTI, (piece) =>
    h("i", { class: seatColour(piece), vars: { piece, across: (piece * 37) % 100 } }),
  );
  const steps = ranking(result).map(({ seat, score, won, height }) => {
    const { name, bot } = occupants[seat] ?? {};
    const { picture, label } = scoreOf(score);
    return h(
      "li",
      { class: won && "winner", vars: { height } },
      won && art("cup"),
      face(seat, { bot }),
      h("b.name", name),
      pictured("span.step", label, [picture, score]),
    );
  });
  const names = occupants.map(({ name }) => name);
  return [
    h(".confetti", confetti),
    h("h2", { tabindex: -1, "data-first-focus": true }, verdict(result, names)),
    h("ol.podium", { class: steps.length > 5 && "crowded" }, steps),
  ];
}
