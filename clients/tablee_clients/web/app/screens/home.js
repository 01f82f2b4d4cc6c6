/** @import { Connection } from "../connection/connection.js" */
/** @import { Screen } from "./frame.js" */
import { about } from "../connection/about.js";
import { credit, gameOf, openRules } from "../games/catalog.js";
import { go, tidyCode } from "../page/address.js";
import { art, icon } from "../page/art.js";
import { h } from "../page/dom.js";
import { preferences } from "../page/preferences.js";
import {
  button,
  field,
  form,
  iconButton,
  link,
  once,
  panel,
  submitButton,
} from "../page/widgets.js";
import { t } from "../phrases/language.js";
import { botLevel } from "../room/seats.js";
import { footer } from "./footer.js";
import { LOADING } from "./frame.js";
import { Lobby } from "./lobby.js";
import { followHistory, ownRooms } from "./profile.js";

/** How many sit at a table of bots, if the game allows. */
const COMPANY = 3;
const OWN_ROOMS = 3;

/** @type {Screen} */
export function home(connection, _, until) {
  const lobby = new Lobby(connection, until);
  const history = followHistory(connection, until);
  return () => {
    const { welcome } = connection;
    if (!welcome) return LOADING;
    const words = t.home;
    const own = (history()?.rooms ?? [])
      .filter(({ status }) => status !== "finished")
      .slice(0, OWN_ROOMS);
    const tables = panel(
      about?.public ? words.openTables : words.houseTables,
      lobby.draw(
        ({ room, free_seats }) => [
          free_seats > 0 && link(words.join, room, "primary"),
          h(
            "a.icon-button",
            { href: `#watch/${room}`, "aria-label": words.watch, title: words.watch },
            icon("eye"),
          ),
        ],
        own.map(({ room }) => room),
      ),
      codeForm(""),
    );
    // At home, whoever arrives second has come to join the first.
    const inviting =
      !about?.public && lobby.rooms.some(({ room }) => !own.some((mine) => mine.room === room));
    return {
      content: [
        h("p.greeting", words.greeting(welcome.name)),
        own.length > 0 && panel(words.yourTables, ownRooms(connection, own)),
        inviting && tables,
        h(
          ".games",
          welcome.games.map((info) => gameCard(connection, info)),
        ),
        h(
          ".columns",
          !inviting && tables,
          h(
            "nav.panel.stack",
            botLevel(),
            link([icon("person"), t.profile.title], "me"),
            link([icon("ranking"), t.ranking.title], "leaderboard"),
            link([icon("screen"), t.screen.title], "screen"),
          ),
        ),
        footer(),
      ],
    };
  };
}

/** @param {string} prefix Of the path that the code leads to. */
export function codeForm(prefix) {
  const typing = {
    required: true,
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
  };
  return form(
    ({ code }) => go(prefix + tidyCode(code)),
    "inline",
    field(t.home.code, "code", typing),
    submitButton(t.home.go),
  );
}

/** @param {Connection} connection @param {Wire.GameInfo} info */
function gameCard(connection, info) {
  const game = gameOf(info.id);
  const words = t.home;
  return h(
    "section.panel.game",
    { key: info.id, "aria-label": info.title },
    h(
      ".cover",
      { class: game.look },
      art(`${game.look}-cover`),
      h("h2", info.title),
      h("p", words.players(info.min_seats, info.max_seats)),
    ),
    h(
      ".pitch",
      h("p", game.pitch()),
      game.rules && iconButton("help", t.room.rulesOf(info.title), () => openRules(info)),
    ),
    h(
      ".row",
      button(
        [icon("play"), words.playNow],
        once(() => playNow(connection, info)),
        "primary",
      ),
      button(
        words.openTable,
        once(() => openTable(connection, info.id, false)),
      ),
      about?.public && link(t.quick.title, `quick/${encodeURIComponent(info.id)}`),
    ),
    credit(info),
  );
}

/** @param {Connection} connection @param {string} game @param {boolean} watch */
export async function openTable(connection, game, watch) {
  const { room } = await connection.request("create", {
    game,
    watch,
    listed: about?.public === false,
  });
  go(watch ? `screen/${room}` : room);
}

/** @param {Connection} connection @param {Wire.GameInfo} info */
async function playNow(connection, { id, min_seats, max_seats }) {
  const { room } = await connection.request("create", {
    game: id,
    hints: true,
    listed: about?.public === false,
  });
  const seats = Math.max(min_seats, Math.min(COMPANY, max_seats));
  try {
    for (let seat = 1; seat < seats; seat++)
      await connection.request("add_bot", { room, level: preferences.botLevel });
  } finally {
    go(room);
  }
  await connection.request("start", { room });
}
