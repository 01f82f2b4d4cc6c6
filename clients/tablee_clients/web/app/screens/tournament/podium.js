// The end of a tournament: its first three.

/** @import { TournamentModel } from "./model.js" */
import { list, t } from "../../i18n/language.js";
import { classOf } from "../../table/assets.js";
import { face } from "../../table/pieces.js";
import { confetti, NARROW_NAME } from "../../table/podium.js";
import { art, h } from "../../ui/dom.js";
import { isRanked } from "./standings.js";
import { inPoints, scoreOf } from "./words.js";

const PLACES = 3;
/** Those who share a place are all on it or, past so many, all left to the standings. */
const MOST_STEPS = 5;
const MOST_NAMED = 12;

/** @param {TournamentModel} model */
export function podium({ tournament, names }) {
  const best = tournament.standings.filter(({ rank }) => isRanked(tournament) && rank <= PLACES);
  const winners = best.filter(({ rank }) => rank === 1).map(({ player }) => `${names.get(player)}`);
  const count = winners.length;
  if (!count) return h("section.panel", h("h2", t("tournament.noResult")));
  const verdict =
    count > PLACES
      ? t("tournament.manyWon", { total: count })
      : t("tournament.won", { names: list(winners), count });
  const steps = best
    .filter(({ rank }) => rank < (best[MOST_STEPS]?.rank ?? Infinity))
    .map((line, index) =>
      h(
        "li",
        { class: line.rank === 1 && "winner", vars: { height: (PLACES - line.rank) / 2 } },
        line.rank === 1 && art("cup"),
        face(index, { program: line.program }),
        h("b.name", names.get(line.player)),
        h(
          "span.step",
          h("b", line.rank),
          " ",
          h("small", line.percent === null ? inPoints(line.points) : scoreOf(line)),
        ),
      ),
    );
  const listed = steps.length > PLACES || best.some(({ name }) => name.length > NARROW_NAME);
  return h(
    "section.triumph.champions",
    { class: [classOf(tournament.game), count > 1 && "shared"] },
    confetti(),
    h("h2", { tabindex: -1, "data-first-focus": true }, verdict),
    steps.length
      ? h("ol.podium", { class: [listed && "listed", steps.length <= PLACES && "three"] }, steps)
      : [count <= MOST_NAMED && h("p.side", list(winners)), art("cup")],
  );
}
