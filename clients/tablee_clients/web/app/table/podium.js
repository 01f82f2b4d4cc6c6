// The end of a match: who won, and the scores.

/** @import { Child } from "./api.js" */
import { initial, language, list, t } from "../i18n/language.js";
import { art, h } from "../ui/dom.js";
import { assets } from "./assets.js";
import { tellApart } from "./names.js";
import { face, pictured, seatColour, times } from "./pieces.js";

const CONFETTI = 24;
/** In characters: what fits one of three steps on a small phone. */
export const NARROW_NAME = 8;

/** @param {Wire.MatchSummary} summary @param {Wire.Participant["outcome"]} outcome */
function namesWith({ seats }, outcome) {
  const names = tellApart(seats.map(({ name }) => name));
  return seats.flatMap((seat, index) => {
    const name = names[index];
    if (seat.outcome !== outcome) return [];
    return seat.stand_in && outcome === "won"
      ? t("result.standIn", { name, context: initial(name) })
      : name;
  });
}

/** @param {Wire.MatchSummary} summary */
export function verdict(summary) {
  const winners = namesWith(summary, "won");
  if (summary.result.ended === "abandoned") return t("result.abandoned");
  if (summary.seats.length === 1 || !winners.length) return t("result.alone");
  return t("result.won", { names: list(winners), count: winners.length });
}

/** In a game with sides. @param {Wire.MatchSummary} summary */
export function winningSide({ game, seats }) {
  const [side, ...others] = new Set(
    seats.filter(({ outcome }) => outcome === "won").map(({ side }) => side),
  );
  if (!side) return null;
  if (others.length) return t("result.level");
  return t("result.side", { side: sideName(game, side) });
}

/** @param {string} game @param {string} side */
export function sideName(game, side) {
  const words = assets(game).t;
  return words.has(`sides.${side}`) ? words(`sides.${side}`) : side;
}

/** @param {Wire.MatchSummary} summary */
export function forfeits(summary) {
  const names = namesWith(summary, "forfeit");
  return names.length > 0 && t("result.forfeit", { names: list(names), count: names.length });
}

/** @param {number} change */
export function signed(change) {
  return change.toLocaleString(language, { signDisplay: "always" });
}

/** The seats from first to last, each with its step's height from 0 to 1. Those counted as winners
 * lead. The game's own winners tell whether a high score is good.
 * @param {Wire.MatchSummary} summary */
function ranking({ result: { winners, scores }, seats: players }) {
  const best = Math.max(...winners.map((seat) => scores[seat]));
  const lowestWins =
    winners.length > 0 && scores.every((score, seat) => winners.includes(seat) || score > best);
  const seats = players.map(({ outcome }, seat) => {
    const rank = outcome === "won" ? 0 : outcome === "forfeit" ? 2 : 1;
    return { seat, score: scores[seat], rank };
  });
  /** @param {typeof seats[0]} a @param {typeof seats[0]} b */
  const order = (a, b) => a.rank - b.rank || (lowestWins ? a.score - b.score : b.score - a.score);
  return [...seats].sort(order).map((entry) => {
    const ahead = seats.filter((other) => order(other, entry) < 0).length;
    return { ...entry, height: 1 - ahead / Math.max(1, seats.length - 1) };
  });
}

export function confetti() {
  const pieces = times(CONFETTI, (piece) =>
    h("i", { class: seatColour(piece), vars: { piece, across: (piece * 37) % 100 } }),
  );
  return h(".confetti", pieces);
}

/** @param {Wire.MatchSummary} summary
 * @param {(score: number) => {label: string, picture?: Child}} scoreOf */
export function podium(summary, scoreOf) {
  const { seats } = summary;
  const names = tellApart(seats.map(({ name }) => name));
  const side = winningSide(summary);
  const steps = ranking(summary).map(({ seat, score, height }) => {
    const {
      bot,
      program,
      portrait,
      stand_in: standIn,
      outcome,
      rating_change: change,
    } = seats[seat];
    const { picture, label } = scoreOf(score);
    return h(
      "li",
      { class: outcome === "won" && "winner", vars: { height } },
      outcome === "won" && art("cup"),
      face(seat, { bot, program, portrait, standIn }),
      h("b.name", names[seat]),
      change !== null && h("small.change", t("result.change", { change: signed(change) })),
      outcome === "forfeit"
        ? h("span.step.forfeit", t("profile.outcomes.forfeit"))
        : pictured("span.step", label, [picture, score]),
    );
  });
  return [
    seats.some(({ outcome }) => outcome === "won") && confetti(),
    h("h2", { tabindex: -1, "data-first-focus": true }, verdict(summary)),
    side && h("p.side", side),
    h(
      "ol.podium",
      {
        class: [
          (steps.length > 3 || names.some((name) => name.length > NARROW_NAME)) && "listed",
          steps.length > 5 && "crowded",
        ],
      },
      steps,
    ),
  ];
}
