// The ways to a table that several screens offer.

/** @import { Target } from "../../sdk/links.js" */
/** @import { Session } from "../session/session.js" */
import { Refusal } from "../../sdk/errors.js";
import { atATable, atATournament, parseAddress, parseTarget, splitLink } from "../../sdk/links.js";
import { loadGame } from "../games/catalog.js";
import { t } from "../i18n/language.js";
import { about, isLoopback } from "../platform/about.js";
import { currentEntry } from "../platform/entry.js";
import { go, pathOf } from "../platform/navigation.js";
import { prefer, preferences } from "../platform/storage.js";
import { asRefusal } from "../session/session.js";
import { notify } from "../ui/notices.js";
import { choice, field, form, submitButton } from "../ui/widgets.js";
import { withUsualOptions } from "./usual-options.js";

const LOST_REPLY_MS = 20_000;
const LEVELS = /** @type {const} */ (["easy", "normal", "hard"]);

/** Takes a code, or any link. @param {"room" | "screen"} screen Where a code leads.
 * @param {boolean} [autofocus] */
export function codeForm(screen, autofocus = false) {
  /** @param {Record<string, string>} typed */
  function follow({ code }) {
    const isLink = /#|%23|:\/\//.test(code);
    const target = isLink
      ? splitLink(code)[1]
      : parseTarget(code.toUpperCase().replace(/^.*\W(?=\w{6}\W*$)/, ""));
    if (screen === "screen" && atATable(target.screen)) target.screen = screen;
    if (screen === "screen" && atATournament(target.screen)) target.screen = "standings";
    const path = pathOf(target);
    const elsewhere = code.includes("://") && otherServer(code);
    if (elsewhere) location.assign(`${elsewhere}#${path}`);
    else if (path) go(path);
    else notify(t("errors.no_link"));
  }
  const typing = {
    required: true,
    autofocus,
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
  };
  return form(
    follow,
    "inline",
    field(t.wording("home.code"), "code", typing),
    submitButton(t("home.go")),
  );
}

/** @param {string} link @returns {string | null} Its page, unless that is this server's. */
function otherServer(link) {
  try {
    const { page } = parseAddress(link);
    // A link to `localhost` was made on this server's own machine.
    if (isLoopback(new URL(page).hostname)) return null;
    const ours = [location.href, ...(about?.addresses ?? [])];
    return ours.some((address) => parseAddress(address).page === page) ? null : page;
  } catch {
    return null;
  }
}

/** A code that is no room's may be a tournament's: if so, this goes there.
 * @param {Session} session @param {Target} target @param {AbortSignal} until */
export async function tryAsTournament(session, { screen, argument }, until) {
  if (!session.welcome?.features?.includes("join_tournament")) return;
  const found = await session
    .request("join_tournament", { tournament: argument, watch: true }, { signal: until })
    .catch(asRefusal);
  if (found instanceof Refusal || until.aborted) return;
  await go(`${screen === "room" ? "tournament" : "standings"}/${argument}`, { replace: true });
}

/** Where a room leads once it is over. Watching it enters nobody in its tournament.
 * @param {Wire.ScheduleInfo} schedule @param {boolean} seated */
export function wayBack({ part_of }, seated) {
  const entered = part_of === `tournament/${currentEntry()?.code}`;
  return seated || entered ? part_of : part_of.replace(/^tournament\//, "standings/");
}

/** @param {Session} session @param {string} game @param {boolean} watch */
export async function openTable(session, game, watch) {
  loadGame(game);
  const room = await createRoom(session, { game, watch });
  return go(watch ? `screen/${room}` : room);
}

/** If the reply is lost, it finds the room that was made, so that no second tap is needed.
 * @param {Session} session
 * @param {Pick<Wire.Create, "game" | "watch" | "hints" | "options">} fields Its options go over the usual ones. */
export async function createRoom(session, fields) {
  const known = session.welcome?.rooms ?? [];
  try {
    const listed = about?.public === false;
    const joined = await withUsualOptions(fields.game, fields.options ?? {}, (options) =>
      session.request("create", { ...fields, options, listed }),
    );
    return joined.room;
  } catch (error) {
    if (asRefusal(error).code !== "unavailable") throw error;
    const { rooms } = await session.request(
      "history",
      {},
      { signal: AbortSignal.timeout(LOST_REPLY_MS) },
    );
    const made = rooms.find(
      ({ room, game, status }) =>
        game === fields.game && status === "waiting" && !known.includes(room),
    );
    if (!made) throw error;
    return made.room;
  }
}

export function botLevel() {
  /** @type {[typeof LEVELS[number], string][]} */
  const levels = LEVELS.map((level) => [level, t(`room.levels.${level}`)]);
  return choice(t.wording("room.botLevel"), levels, preferences.botLevel, (botLevel) =>
    prefer({ botLevel }),
  );
}
