// The end of a match: its podium, its last turn, and whether the deal was fair.

/** @import { RoomModel } from "./model.js" */
import { t } from "../../i18n/language.js";
import { classOf } from "../../table/assets.js";
import { fairness } from "../../table/fairness.js";
import { podium } from "../../table/podium.js";
import { h, icon } from "../../ui/dom.js";
import { link } from "../../ui/widgets.js";
import { occupants } from "./seats.js";

/** @param {RoomModel} model @param {Wire.Result} result */
export function resultPanel(model, result) {
  const { room, game, timeline, record } = model;
  const scoreOf = (/** @type {number} */ score) => game.score(score, timeline.shown?.view);
  return h(
    "section.result",
    h(".triumph", { class: classOf(room.game) }, podium(result, occupants(model), scoreOf)),
    h(
      ".stack",
      timeline.story.length > 0 && h("p.quiet", timeline.story.join(" ")),
      room.rated &&
        model.seated.length > 0 && [
          h("p", t("result.rated")),
          link(t("quick.title"), `quick/${encodeURIComponent(room.game)}`),
        ],
      record && room.match_id && fairness(room.match_id, record),
      model.role !== "screen" &&
        link([icon("replay"), t("result.replay")], `replay/${room.match_id}`),
    ),
  );
}
