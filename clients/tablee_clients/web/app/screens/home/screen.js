/** @import { Screen, Session } from "../../session/session.js" */
import { loadGame, loadPresentations } from "../../games/catalog.js";
import {
  cover,
  credit,
  hasRules,
  offeredGames,
  openRules,
  pitch,
  rulesTitle,
} from "../../games/presentation.js";
import { t } from "../../i18n/language.js";
import { about } from "../../platform/about.js";
import { go } from "../../platform/navigation.js";
import { preferences } from "../../platform/storage.js";
import { h, icon } from "../../ui/dom.js";
import { footer, LOADING } from "../../ui/frame.js";
import { button, iconButton, link, panel } from "../../ui/widgets.js";
import { botLevel, codeForm, createRoom, openTable } from "../entering.js";
import { followHistory, ownRooms } from "../lists.js";
import { Lobby } from "../lobby.js";

/** How many sit at a table of bots, if the game allows. */
const COMPANY = 3;
const OWN_ROOMS = 3;

export const prepare = loadPresentations;

/** @type {Screen} */
export function screen(session, _, until) {
  const lobby = new Lobby(session, until);
  const history = followHistory(session, until);
  return () => {
    const { welcome } = session;
    if (!welcome) return LOADING;
    const own = (history()?.rooms ?? [])
      .filter(({ status }) => status !== "finished")
      .sort((a, b) => +!!b.your_turn - +!!a.your_turn)
      .slice(0, OWN_ROOMS);
    const tables = panel(
      about?.public ? t("home.openTables") : t("home.houseTables"),
      lobby.draw(
        ({ room, free_seats }) => [
          free_seats > 0 && link(t("home.join"), room, "primary"),
          h(
            "a.icon-button",
            { href: `#watch/${room}`, "aria-label": t("home.watch"), title: t("home.watch") },
            icon("eye"),
          ),
        ],
        own.map(({ room }) => room),
      ),
      codeForm("room"),
    );
    // At home, whoever arrives second has come to join the first.
    const inviting =
      !about?.public && lobby.rooms.some(({ room }) => !own.some((mine) => mine.room === room));
    return {
      content: [
        h("p.greeting", t("home.greeting", { name: welcome.name })),
        own.length > 0 && panel(t("home.yourTables"), ownRooms(session, own)),
        inviting && tables,
        h(
          ".games",
          offeredGames(session).map((info) => gameCard(session, info)),
        ),
        h(
          ".columns",
          !inviting && tables,
          h(
            "nav.panel.stack",
            botLevel(),
            link([icon("person"), t("profile.title")], "me"),
            link([icon("ranking"), t("ranking.title")], "leaderboard"),
            link([icon("screen"), t("screen.title")], "screen"),
          ),
        ),
        footer(),
      ],
    };
  };
}

/** @param {Session} session @param {Wire.GameInfo} info */
function gameCard(session, info) {
  const { min_seats: min, max_seats: max } = info;
  const players =
    min === max ? t("home.players", { count: max }) : t("home.playerRange", { min, max });
  return h(
    "section.panel.game",
    { key: info.id, "aria-label": info.title },
    cover(info, h("p", players)),
    h(
      ".pitch",
      pitch(info.id),
      hasRules(info.id) && iconButton("help", rulesTitle(info), () => openRules(info)),
    ),
    h(
      ".row",
      button([icon("play"), t("home.playNow")], () => playNow(session, info), "primary"),
      button(t("home.openTable"), () => openTable(session, info.id, false)),
      about?.public && link(t("quick.title"), `quick/${encodeURIComponent(info.id)}`),
    ),
    credit(info),
  );
}

/** @param {Session} session @param {Wire.GameInfo} info */
async function playNow(session, { id, min_seats, max_seats }) {
  loadGame(id);
  const room = await createRoom(session, { game: id, hints: true });
  const seats = Math.max(min_seats, Math.min(COMPANY, max_seats));
  try {
    for (let seat = 1; seat < seats; seat++)
      await session.request("add_bot", { room, level: preferences.botLevel });
  } finally {
    await go(room);
  }
  await session.request("start", { room });
}
