// The game and its options: the host's to choose, and everyone's to read.

/** @import { Member } from "../../session/member.js" */
/** @import { RoomModel } from "./model.js" */
import { gameOf } from "../../games/catalog.js";
import {
  cover,
  credit,
  hasRules,
  offeredGames,
  openRules,
  pitch,
} from "../../games/presentation.js";
import { duration, t } from "../../i18n/language.js";
import { about } from "../../platform/about.js";
import { assets } from "../../table/assets.js";
import { h, icon } from "../../ui/dom.js";
import { button, choice, summary, toggle } from "../../ui/widgets.js";

const PACES = /** @type {const} */ (["slow", "normal", "fast"]);
const CLOCKS = [10, 20, 30, 60, 120, 300, 3600];

/** @param {RoomModel} model */
export function setup(model) {
  const { room, host, info } = model;
  const game = gameOf(room.game);
  if (!game) return null;
  return h(
    "section.panel.stack.setup",
    cover(info),
    pitch(room.game),
    hasRules(room.game) &&
      button([icon("help"), t("room.rules")], () => openRules(info, () => model.room.options)),
    h(
      ".settings",
      host
        ? hostSettings(room, host, model)
        : summary([
            ...game.summary(room.options),
            room.turn_seconds !== null && {
              label: t("room.settings.clock.label"),
              help: duration(room.turn_seconds),
            },
            room.hints && t.wording("room.settings.hints"),
            !room.stand_ins && t.wording("room.settings.wait"),
          ]),
    ),
    credit(info),
  );
}

/** @param {Wire.RoomPush} room @param {Member} host @param {RoomModel} model */
function hostSettings(room, host, model) {
  /** @param {Omit<Wire.Configure, "type" | "room">} changes */
  const configure = (changes) => host.ask("configure", changes);
  const games = offeredGames(host.session);
  const clocks = [...new Set([null, ...CLOCKS, room.turn_seconds])].sort(
    (a, b) => (a ?? 0) - (b ?? 0),
  );
  return [
    choice(
      t.wording("room.settings.game"),
      games.map(({ id, title }) => [id, title]),
      room.game,
      (game) => model.options.changeGame(host, game),
    ),
    model.game.options(room.options, (options) =>
      model.options.change(host, room.game, room.options, options),
    ),
    paceAndAid(room, host),
    choice(
      t.wording("room.settings.clock"),
      clocks.map((seconds) => [seconds, seconds ? duration(seconds) : t("room.noClock")]),
      room.turn_seconds,
      (turn_seconds) => configure({ turn_seconds }),
    ),
    toggle(t.wording("room.settings.hints"), room.hints, (hints) => configure({ hints })),
    toggle(t.wording("room.settings.listed"), room.listed, (listed) => configure({ listed })),
    freeTextSwitch(room, host),
    waitSwitch(room, host),
  ];
}

/** @param {Wire.RoomPush} room @param {Member} host */
export function paceAndAid(room, host) {
  const words = assets(room.game).t;
  const aid = words.has("aid.label") ? words.wording("aid") : t.wording("room.settings.aid");
  return [
    host.may("set_pace") &&
      choice(
        t.wording("room.settings.pace"),
        PACES.map((pace) => [pace, t(`room.paces.${pace}`)]),
        room.pace,
        (pace) => host.ask("configure", { pace }),
      ),
    host.may("set_aid") && toggle(aid, room.aid, (aid) => host.ask("configure", { aid })),
  ];
}

/** @param {Wire.RoomPush} room @param {Member} host */
export function freeTextSwitch(room, host) {
  if (about?.free_text === false || !host.may("set_free_text")) return null;
  return toggle(t.wording("room.settings.freeText"), room.free_text, (free_text) =>
    host.ask("configure", { free_text }),
  );
}

/** @param {Wire.RoomPush} room @param {Member} host */
export function waitSwitch(room, host) {
  if (!host.may("set_stand_ins")) return null;
  return toggle(t.wording("room.settings.wait"), !room.stand_ins, (wait) =>
    host.ask("configure", { stand_ins: !wait }),
  );
}
