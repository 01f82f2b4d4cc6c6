// The end of a match: who won, the scores, and whether the deal was fair.

/** @import { Visit } from "./visit.js" */
import { pictured, portrait, seatColour, times } from "../games/pieces.js";
import { art, icon } from "../page/art.js";
import { h } from "../page/dom.js";
import { pause } from "../page/motion.js";
import { redraw } from "../page/redraw.js";
import { link } from "../page/widgets.js";
import { list, t } from "../phrases/language.js";
import { fairness } from "./fairness.js";
import { sitters } from "./seats.js";

const CONFETTI = 24;
const RETRY_MS = 3000;

/** The record of the match on show; null while on its way.
 * @type {{matchId: string | null, record: Wire.Record | null}} */
let fetched = { matchId: null, record: null };

/** @param {Visit} visit */
function recordOf({ room, member }) {
  if (fetched.matchId !== room.match_id) {
    const asked = (fetched = { matchId: room.match_id, record: null });
    member.ask("record", { match: room.match }).then(
      ({ record }) => Object.assign(asked, { record }),
      () =>
        pause(RETRY_MS)
          .then(() => (asked.matchId = null))
          .then(redraw),
    );
  }
  return fetched.record;
}

/** @param {Wire.Result} result @param {string[]} names */
export function verdict({ winners, ended }, names) {
  if (ended === "abandoned") return t.result.abandoned;
  if (names.length === 1) return t.result.alone;
  return t.result.won(list(winners.map((seat) => names[seat])), winners.length);
}

/** @param {Visit} visit @param {Wire.Result} result */
export function resultPanel(visit, result) {
  const { room, game, timeline } = visit;
  const { winners, scores } = result;
  const record = recordOf(visit);
  const ranked = sitters(visit)
    .map((sitter, seat) => ({ sitter, seat }))
    .sort((a, b) => scores[b.seat] - scores[a.seat]);
  const best = Math.max(1, ...scores);
  const confetti = times(winners.length && CONFETTI, (piece) =>
    h("i", { class: seatColour(piece), vars: { piece, across: (piece * 37) % 100 } }),
  );
  /** @param {number} score */
  function step(score) {
    const { drawing, label } = game.score?.(score, timeline.shown?.view) ?? {
      label: t.room.points(score),
    };
    return pictured("span.step", label, [drawing && art(drawing), score]);
  }
  return h(
    "section.result",
    h(
      ".triumph",
      { class: game.look },
      h(".confetti", confetti),
      h("h2", { tabindex: -1, "data-first-focus": true }, verdict(result, visit.names)),
      h(
        "ol.podium",
        ranked.map(({ sitter, seat }) =>
          h(
            "li",
            {
              class: winners.includes(seat) && "winner",
              vars: { height: Math.max(0, scores[seat]) / best },
            },
            winners.includes(seat) && art("cup"),
            portrait(seat, { bot: sitter.bot }),
            h("b.name", sitter.name),
            step(scores[seat]),
          ),
        ),
      ),
    ),
    h(
      ".stack",
      timeline.story.length > 0 && h("p.quiet", timeline.story.join(" ")),
      room.rated &&
        visit.seated.length > 0 && [
          h("p", t.result.rated),
          link(t.quick.title, `quick/${encodeURIComponent(room.game)}`),
        ],
      record && room.match_id && fairness(room.match_id, record),
      visit.role !== "screen" && link([icon("replay"), t.result.replay], `replay/${room.match_id}`),
    ),
  );
}
