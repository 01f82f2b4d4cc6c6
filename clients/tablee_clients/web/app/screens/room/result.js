// The end of a match: its podium, its last turn, and whether the deal was fair.

/** @import { RoomModel } from "./model.js" */
import { gameOf } from "../../games/catalog.js";
import { t } from "../../i18n/language.js";
import { classOf } from "../../table/assets.js";
import { fairness } from "../../table/fairness.js";
import { forfeits, podium } from "../../table/podium.js";
import { h, icon } from "../../ui/dom.js";
import { iconButton, link } from "../../ui/widgets.js";

/** @param {RoomModel} model @param {Wire.MatchSummary} last */
export function resultPanel(model, last) {
  const { timeline, lastMatch } = model;
  const { record } = lastMatch;
  const game = gameOf(last.game);
  if (!game) return null;
  const forfeited = forfeits(last);
  const played = last.seats.some(({ player }) => model.memberFor(player));
  return h(
    "section.result",
    h(
      ".triumph",
      { class: classOf(last.game) },
      podium(last, (score) => game.score(score, last.options)),
      iconButton("close", t("result.close"), () => lastMatch.close()),
    ),
    h(
      ".stack",
      forfeited
        ? h("p", forfeited)
        : timeline.story.length > 0 && h("p.quiet", timeline.story.join(" ")),
      last.rated &&
        played &&
        model.role !== "screen" && [
          last.result.ended === "played" && h("p", t("result.rated")),
          link(t("quick.title"), `quick/${encodeURIComponent(last.game)}`),
        ],
      record && fairness(last.match_id, record),
      model.role !== "screen" &&
        link([icon("replay"), t("result.replay")], `replay/${last.match_id}`),
    ),
  );
}
