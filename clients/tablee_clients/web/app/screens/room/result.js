// The end of a match: its podium, its last turn, and whether the deal was fair.

/** @import { RoomModel } from "./model.js" */
import { gameOf } from "../../games/catalog.js";
import { t } from "../../i18n/language.js";
import { classOf } from "../../table/assets.js";
import { fairness } from "../../table/fairness.js";
import { tellApart } from "../../table/names.js";
import { forfeits, podium } from "../../table/podium.js";
import { h, icon } from "../../ui/dom.js";
import { iconButton, link } from "../../ui/widgets.js";

/** @param {RoomModel} model @param {Wire.MatchSummary} last */
export function resultBanner({ room, lastMatch }, last) {
  const game = gameOf(last.game);
  return (
    game &&
    h(
      "section.result.triumph",
      { class: classOf(last.game) },
      !room.schedule && iconButton("close", t("result.close"), () => lastMatch.close()),
      podium(last, (score) => game.score(score, last.options)),
    )
  );
}

/** @param {RoomModel} model @param {Wire.MatchSummary} last */
export function resultDetails(model, last) {
  const { record } = model.lastMatch;
  const ending = model.timeline.ending?.position.match === last.match && model.timeline.ending;
  const story = ending ? ending.story().join(" ") : "";
  const names = tellApart(last.seats.map(({ name }) => name));
  const forfeited = forfeits(last);
  const played = last.seats.some(({ player }) => model.memberFor(player));
  // The screen that it is part of has the replays, once they are no longer held back.
  if (model.room.schedule) return story && h("section.panel.result-details", h("p.quiet", story));
  return h(
    "section.panel.stack.result-details",
    ending &&
      last.result.ended === "played" &&
      h(
        ".epilogue",
        { class: classOf(last.game) },
        gameOf(last.game)?.epilogue({
          view: ending.position.view,
          names,
          options: last.options,
          playAgain: playAgain(model, last),
        }),
      ),
    forfeited ? h("p", forfeited) : story && h("p.quiet", story),
    last.rated &&
      played &&
      model.role !== "screen" && [
        last.result.ended === "played" && h("p", t("result.rated")),
        link(t("quick.title"), `quick/${encodeURIComponent(last.game)}`),
      ],
    model.lastMatch.reminder,
    record && fairness(last.match_id, record),
    model.role !== "screen" &&
      link([icon("replay"), t("result.replay")], `replay/${last.match_id}`),
  );
}

/** Starts the next match with some options changed. Null if that is not for this device to do.
 * @param {RoomModel} model @param {Wire.MatchSummary} last */
function playAgain({ room, host, options }, last) {
  if (!host?.may("start") || room.needs_ready || room.game !== last.game) return null;
  return async (/** @type {object} */ changes) => {
    await options.change(host, room.game, room.options, { ...room.options, ...changes });
    await host.ask("start", {});
  };
}
