// Tablée's web client: which screen an address opens, and as whom.
//
//   connection/  the socket, the identity, and one's place in a room
//   screens/     all that is outside a room         room/    waiting, playing and talking
//   games/       one folder a game                  replay/  a finished match, move by move
//   page/        drawing, controls, motion, sound   phrases/ every word, in each language

/** @import { Screen } from "./screens/frame.js" */
import { refreshAbout } from "./connection/about.js";
import { Connection } from "./connection/connection.js";
import { Identity, me } from "./connection/identity.js";
import { Refusal } from "./connection/refusal.js";
import { GAMES } from "./games/catalog.js";
import { currentPath, tidyCode } from "./page/address.js";
import { loadArt } from "./page/art.js";
import { notify } from "./page/notices.js";
import { paintWith } from "./page/redraw.js";
import { closeSheet } from "./page/sheet.js";
import { t } from "./phrases/language.js";
import { replay } from "./replay/screen.js";
import { roomScreen } from "./room/screen.js";
import { adopt, Offered } from "./screens/adopt.js";
import { door } from "./screens/door.js";
import { deadEnd, paint } from "./screens/frame.js";
import { home } from "./screens/home.js";
import { leaderboard } from "./screens/leaderboard.js";
import { profile } from "./screens/profile.js";
import { quickMatch } from "./screens/quick-match.js";
import { chooseTable } from "./screens/shared-screen.js";

/** A TV, or someone who follows a replay's link, is not asked for a name. */
const onlooker = new Identity("onlooker", t.screen.onlooker);

/** @type {Offered | null} */
let offered = null;

/** @returns {{screen: Screen, argument?: string, identity?: Identity, seat?: string}} */
function route() {
  const [name, argument] = currentPath();
  const anyone = me.known ? me : onlooker;
  if (name === "me" && argument) {
    offered = new Offered(argument);
    history.replaceState(null, "", "#me/");
  }
  if (location.hash !== "#me/") offered = null;
  if (offered) return { screen: adopt, identity: offered };
  switch (name) {
    case "":
      return { screen: home };
    case "me":
      return { screen: profile };
    case "leaderboard":
      return { screen: leaderboard };
    case "quick":
      return { screen: quickMatch, argument };
    case "watch":
      return { screen: roomScreen("watcher"), argument };
    case "replay":
      return { screen: replay, argument, identity: anyone };
    case "screen":
      return { screen: argument ? roomScreen("screen") : chooseTable, argument, identity: anyone };
    default:
      return { screen: roomScreen("player"), argument: name, seat: tidyCode(name) };
  }
}

/** @type {Connection | null} */
let connection = null;
let stay = new AbortController();

/** @param {Identity} identity */
function connect(identity) {
  const fresh = new Connection(identity);
  fresh.listen((message) => {
    if (message.type === "welcome") refreshAbout();
    if (message.type === "announcement") notify(message.text, { lasting: true });
  }, new AbortController().signal);
  fresh.onRefused = closeSheet;
  return fresh;
}

function open() {
  const { screen, argument = "", identity = me, seat = "" } = route();
  if (connection?.identity !== identity || connection.refusal || !identity.known) {
    connection?.close();
    connection = null;
  }
  stay.abort();
  stay = new AbortController();
  closeSheet();
  connection ??= identity.known ? connect(identity) : null;
  const draw = connection && screen(connection, argument, stay.signal);
  paintWith(() => {
    const refusal = connection?.refusal ?? null;
    if (draw && !refusal) paint(draw(), connection);
    else if (refusal && offered && refusal.code !== "wrong_password") paint(deadEnd(refusal), null);
    else paint(door(identity, refusal, seat), null);
  });
}

addEventListener("hashchange", open);
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  notify(event.reason.explanation);
});

const drawings = [
  new URL("page/art.svg", import.meta.url),
  ...[...GAMES.values()].flatMap((game) => game.art ?? []),
];
Promise.allSettled([refreshAbout(), ...drawings.map(loadArt)]).then(open);
