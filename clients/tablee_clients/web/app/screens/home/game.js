// The choice of a game, and each way to play it with who the others will be.

/** @import { Session } from "../../session/session.js" */
import { loadGame } from "../../games/catalog.js";
import {
  hasRules,
  offeredGames,
  openRules,
  picture,
  pitch,
  rulesTitle,
} from "../../games/presentation.js";
import { t } from "../../i18n/language.js";
import { about } from "../../platform/about.js";
import { go } from "../../platform/navigation.js";
import { prefer, preferences } from "../../platform/storage.js";
import { classOf } from "../../table/assets.js";
import { h, icon } from "../../ui/dom.js";
import { button, explained, iconButton, link } from "../../ui/widgets.js";
import { createRoom, openTable } from "../entering.js";

/** How many sit at a table of bots, if the game allows. */
const COMPANY = 3;

/** @param {Session} session @returns {Wire.GameInfo | undefined} */
export function chosenGame(session) {
  const games = offeredGames(session);
  return games.find(({ id }) => id === preferences.game) ?? games[0];
}

/** @param {Session} session */
export function gamePanel(session) {
  const [games, info] = [offeredGames(session), chosenGame(session)];
  if (!info) return null;
  return h(
    "section.panel.game",
    { "aria-label": info.title },
    h(
      ".covers",
      { role: "group", "aria-label": t("home.games") },
      games.map((game) => coverButton(game, game.id === info.id)),
    ),
    h(
      ".pitch",
      pitch(info.id),
      hasRules(info.id) && iconButton("help", rulesTitle(info), () => openRules(info)),
    ),
    h(".ways", ways(session, info)),
  );
}

/** @param {Wire.GameInfo} info @param {boolean} chosen */
function coverButton({ id, title, min_seats: min, max_seats: max }, chosen) {
  const onclick = () => prefer({ game: id });
  return h(
    "button.cover",
    { key: id, type: "button", class: classOf(id), "aria-pressed": chosen, onclick },
    picture(id, "cover"),
    h("b", title),
    h(
      "small",
      min === max ? t("home.players", { count: max }) : t("home.playerRange", { min, max }),
    ),
    chosen && icon("check"),
  );
}

/** @param {Session} session @param {Wire.GameInfo} info */
function ways(session, info) {
  /** @param {string} name @param {string} label @param {string} help */
  const face = (name, label, help) => [icon(name), explained({ label, help })];
  const invited = about?.public ? t("home.ways.openTable") : t("home.ways.openTableAtHome");
  return [
    button(
      face("play", t("home.playNow"), t("home.ways.playNow")),
      () => playNow(session, info),
      "primary play-now",
    ),
    button(
      face("plus", t("home.openTable"), invited),
      () => openTable(session, info.id, false),
      "open-table",
    ),
    about?.public &&
      link(
        face("people", t("quick.title"), t("home.ways.quick")),
        `quick/${encodeURIComponent(info.id)}`,
        "quick-match",
      ),
  ];
}

/** @param {Session} session @param {Wire.GameInfo} info */
async function playNow(session, { id, min_seats, max_seats }) {
  const { playNow: options } = await loadGame(id);
  const room = await createRoom(session, { game: id, hints: true, options });
  const seats = Math.max(min_seats, Math.min(COMPANY, max_seats));
  try {
    for (let seat = 1; seat < seats; seat++)
      await session.request("add_bot", { room, level: preferences.botLevel });
  } finally {
    await go(room);
  }
  await session.request("start", { room });
}
