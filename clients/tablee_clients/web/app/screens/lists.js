// Rooms and matches as rows of a list, which several screens show.

/** @import { Session } from "../session/session.js" */
/** @import { Child } from "../ui/dom.js" */
import { emblem, infoOf } from "../games/presentation.js";
import { language, t } from "../i18n/language.js";
import { tellApart } from "../table/names.js";
import { h } from "../ui/dom.js";
import { link } from "../ui/widgets.js";

const REFRESH_MS = 60_000;

/**
 * @param {Session} session @param {string} key
 * @param {{game: string, players: string[]}} what
 * @param {Child[]} notes @param {Child} actions
 */
export function gameRow(session, key, { game, players }, notes, actions) {
  return h(
    "li",
    { key },
    emblem(game),
    h(
      ".who",
      h("b.name", tellApart(players).join(", ") || t("home.nobodyYet")),
      h(
        "small",
        infoOf(session, game).title,
        notes.filter(Boolean).map((note) => [" · ", note]),
      ),
    ),
    h(".actions", actions),
  );
}

/** @param {Session} session @param {AbortSignal} until */
export function followHistory(session, until) {
  /** @type {Wire.History | null} */
  let history = null;
  async function refresh() {
    history = await session.request("history", {}).catch(() => history);
  }
  session.listen(({ type }) => type === "welcome" && refresh(), until);
  // Nothing is pushed about a room that one is not in.
  const awaited = () => history?.rooms.some((own) => own.status === "playing" && !own.your_turn);
  const look = () => !document.hidden && awaited() && refresh();
  const timer = setInterval(look, REFRESH_MS);
  addEventListener("visibilitychange", look, { signal: until });
  until.addEventListener("abort", () => clearInterval(timer));
  return () => history;
}

/** @param {Session} session @param {Wire.OwnTournament} own */
export function ownTournament(session, { tournament, title, game, status, rank, players }) {
  const over = status === "finished";
  const notes = [
    title && t("home.tournament"),
    rank && players ? placeOf(rank, players) : t(`home.tournamentStatus.${status}`),
  ];
  const open = link(
    over ? t("home.results") : t("home.resume"),
    `tournament/${tournament}`,
    over ? "" : "primary",
  );
  const name = title ?? t("home.tournamentCode", { code: tournament });
  return gameRow(session, `tournament/${tournament}`, { game, players: [name] }, notes, open);
}

/** Such as "3rd of 14". @param {number} rank @param {number} total */
export function placeOf(rank, total) {
  const form = new Intl.PluralRules(language, { type: "ordinal" }).select(rank);
  return t(`ranking.place.${t.has(`ranking.place.${form}`) ? form : "other"}`, { rank, total });
}

/** @param {Session} session @param {Wire.OwnRoom} own */
export function ownRoom(session, own) {
  const note = own.your_turn
    ? h("b.your-turn", t("table.yourTurn"))
    : t(`home.status.${own.status}`);
  return gameRow(session, own.room, own, [note], link(t("home.resume"), own.room, "primary"));
}
