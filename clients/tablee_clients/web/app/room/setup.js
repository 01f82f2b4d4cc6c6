// The game and its options: the host's to choose, and everyone's to read.

/** @import { Member } from "../connection/member.js" */
/** @import { Visit } from "./visit.js" */
import { about } from "../connection/about.js";
import { credit, openRules } from "../games/catalog.js";
import { summary } from "../games/pieces.js";
import { art, icon } from "../page/art.js";
import { h } from "../page/dom.js";
import { button, choice, toggle } from "../page/widgets.js";
import { t } from "../phrases/language.js";

const CLOCKS = [10, 20, 30, 60, 120, 300, 3600];

/** @param {Visit} visit */
export function setup(visit) {
  const { room, host, game, info } = visit;
  const words = t.room.settings;
  return h(
    "section.panel.stack.setup",
    h(".cover", { class: game.look }, art(`${game.look}-cover`), h("h2", info.title)),
    h("p", game.pitch()),
    game.rules && button([icon("help"), t.room.rules], () => openRules(info)),
    h(
      ".settings",
      host
        ? hostSettings(room, host, visit)
        : [
            game.options(room.options, null),
            summary([
              room.turn_seconds !== null && {
                label: words.clock.label,
                help: t.room.duration(room.turn_seconds),
              },
              room.hints && words.hints,
            ]),
          ],
    ),
    credit(info),
  );
}

/** @param {Wire.RoomPush} room @param {Member} host @param {Visit} visit */
function hostSettings(room, host, visit) {
  const words = t.room.settings;
  /** @param {Omit<Wire.Configure, "type" | "room">} changes */
  const configure = (changes) => host.ask("configure", changes);
  const games = host.connection.welcome?.games ?? [];
  const clocks = [...new Set([null, ...CLOCKS, room.turn_seconds])].sort(
    (a, b) => (a ?? 0) - (b ?? 0),
  );
  return [
    choice(
      words.game,
      games.map(({ id, title }) => [id, title]),
      room.game,
      (game) => configure({ game }),
    ),
    visit.game.options(room.options, (options) => configure({ options })),
    choice(
      words.clock,
      clocks.map((seconds) => [seconds, seconds ? t.room.duration(seconds) : t.room.noClock]),
      room.turn_seconds,
      (turn_seconds) => configure({ turn_seconds }),
    ),
    toggle(words.hints, room.hints, (hints) => configure({ hints })),
    toggle(words.listed, room.listed, (listed) => configure({ listed })),
    freeTextSwitch(room, host),
  ];
}

/** @param {Wire.RoomPush} room @param {Member} host */
export function freeTextSwitch(room, host) {
  if (about?.free_text === false) return null;
  return toggle(t.room.settings.freeText, room.free_text, (free_text) =>
    host.ask("configure", { free_text }),
  );
}
