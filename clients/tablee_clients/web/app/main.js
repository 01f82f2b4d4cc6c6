// Starts the page, and decides which screen an address opens, and as whom.

/** @import { Preconnected } from "../sdk/index.js" */
/** @import { Target } from "../sdk/links.js" */
/** @import { Screen, Session } from "./session/session.js" */
/** @import { Page } from "./ui/frame.js" */
import { atATable, atATournament } from "../sdk/links.js";
import { explain, loadWords, t } from "./i18n/language.js";
import { about, aboutRefreshed, refreshAbout } from "./platform/about.js";
import { Identity, me, Offered } from "./platform/identity.js";
import { importModule } from "./platform/loader.js";
import { currentTarget, navigateWith } from "./platform/navigation.js";
import { paintWith, redraw } from "./platform/redraw.js";
import { login, shutOut } from "./screens/login/screen.js";
import { closeDialog } from "./ui/dialog.js";
import { deadEnd, failure, LOADING, paint } from "./ui/frame.js";
import { notify } from "./ui/notices.js";

const SLOW_MS = 15_000;
const ROOM = "screens/room/screen.js";

/**
 * @typedef {object} Route
 * @property {string} folder Its screen's.
 * @property {Identity} identity
 * @property {string} [next] The module that is likely to be needed after it.
 */

/** A TV, or someone who follows a replay's link, is not asked for a name. */
const onlooker = new Identity("onlooker");
/** @type {Offered | null} */
let offered = null;
/** @type {Session | null} */
let session = null;
/** @type {Preconnected | null} */
let socket = null;
let stay = new AbortController();

addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name !== "Refusal") return;
  event.preventDefault();
  notify(explain(event.reason));
});

// A name that was typed outlives the reload that mends a failure to load.
const { name = null, ...state } = history.state ?? {};
if (!me.known) me.wanted = name;
history.replaceState(state, "");

refreshAbout();
loadWords("")
  .then(() => navigateWith(open))
  .then(() => window.started(), window.started);

/** @param {Target} target @returns {Route} */
function routeOf({ screen, argument }) {
  if (screen === "me" && argument) {
    offered = new Offered(argument);
    history.replaceState(null, "", "#me/");
  }
  if (location.hash !== "#me/") offered = null;
  if (offered) return { folder: "import-identity", identity: offered };

  if (!onlooker.known) onlooker.wanted = t("screen.onlooker");
  const identity = ["replay", "screen", "standings"].includes(screen) && !me.known ? onlooker : me;
  if (atATable(screen) && argument) return { folder: "room", identity };
  if (screen === "screen") return { folder: "shared-screen", identity, next: ROOM };
  if (screen === "quick") return { folder: "quick-match", identity, next: ROOM };
  if (atATournament(screen) || screen === "daily")
    return { folder: "tournament", identity, next: ROOM };
  if (screen === "me") return { folder: "profile", identity };
  if (screen === "replay" || screen === "leaderboard") return { folder: screen, identity };
  return { folder: "home", identity, next: ROOM };
}

async function open() {
  const target = currentTarget();
  const route = routeOf(target);
  const { identity } = route;
  // Read once, since another tab can change it.
  const { known } = identity;
  if (session?.identity !== identity || session.refusal || !known) {
    session?.close();
    session = null;
  }
  stay.abort();
  const { signal } = (stay = new AbortController());
  closeDialog();

  let draw = () => LOADING;
  paintWith(() => {
    const refusal = session?.refusal ?? null;
    if (refusal && offered && refusal.code !== "wrong_password") show(() => deadEnd(refusal));
    else if (refusal?.code === "banned") show(() => shutOut(refusal));
    else if (refusal || !known) show(() => login(identity, refusal, target, connectEarly));
    else show(draw);
  });

  /** @param {string} cause */
  const tell = (cause) => {
    draw = () => failure(t(`boot.${cause}`));
    redraw();
  };
  const slow = setTimeout(tell, SLOW_MS, "slow");
  try {
    draw = (await load(route, known, target, signal).finally(() => clearTimeout(slow))) ?? draw;
    redraw();
  } catch (error) {
    console.warn(error);
    // Nobody is interrupted while they type: this fails again once they have.
    if (!known || signal.aborted) return;
    history.replaceState({ ...history.state, name: me.saved ? null : me.wanted }, "");
    window.recover(tell, signal);
  }
}

/** While a name is being typed, this fetches the screen and opens nothing.
 * @param {Route} route @param {boolean} known @param {Target} target @param {AbortSignal} until */
async function load({ folder, identity, next }, known, target, until) {
  const connecting = importModule("session/session.js").then(({ Session }) => {
    if (until.aborted || !known || session) return;
    session = /** @type {Session} */ (new Session(identity, socket));
    // Nobody is at a TV to type a name.
    session.onRefused = ({ code }) =>
      identity === onlooker && code === "unknown_token" ? open() : closeDialog();
    socket = null;
  });
  const [{ screen, prepare }] = await Promise.all([
    importModule(`screens/${folder}/screen.js`),
    connecting,
  ]);
  await Promise.all([prepare?.(), about ?? aboutRefreshed]);
  // Should this fail, it fails again when it is needed.
  if (next) importModule(next).catch(() => {});
  if (until.aborted || !session) return null;

  if (identity === me) followTournament(session, target, until).catch(console.warn);
  return /** @type {Screen} */ (screen)(session, target, until);
}

/** A tournament's own screen follows it already, and a shared screen stays where it is.
 * @param {Session} session @param {Target} target @param {AbortSignal} until */
async function followTournament(session, { screen, argument }, until) {
  const entry = (await importModule("platform/entry.js")).currentEntry();
  if (!entry || argument === entry.code || ["screen", "standings"].includes(screen)) return;
  const { follow, prepare } = await importModule("screens/tournament/screen.js");
  await prepare();
  if (!until.aborted) follow(session, entry, until);
}

/** Saves two round trips once the name is typed. */
function connectEarly() {
  importModule("session/session.js").then(
    ({ openSocket }) => {
      if (!session && socket?.closed !== false) socket = openSocket();
    },
    () => {},
  );
}

/** @param {() => Page} draw */
function show(draw) {
  const trouble = session?.refusal ? null : (session?.trouble ?? null);
  try {
    paint(draw(), trouble, session?.announcements.about("maintenance"));
  } catch (error) {
    reportError(error);
    paint(failure(t("errors.no_screen")), trouble);
  }
}
