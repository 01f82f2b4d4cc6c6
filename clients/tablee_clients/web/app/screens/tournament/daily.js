// The deal of the day: today's set to play, and how everyone did today and yesterday.

/** @import { Screen, Session } from "../../session/session.js" */
import { Refusal } from "../../../sdk/errors.js";
import { loadGame } from "../../games/catalog.js";
import {
  cover,
  credit,
  hasRules,
  infoOf,
  offeredGames,
  openRules,
  rulesTitle,
} from "../../games/presentation.js";
import { hoursAndMinutes, language, t, wordFor } from "../../i18n/language.js";
import { linkTo } from "../../platform/about.js";
import { go } from "../../platform/navigation.js";
import { asRefusal } from "../../session/session.js";
import { tellApart } from "../../table/names.js";
import { pictured, times } from "../../table/pieces.js";
import { signed } from "../../table/podium.js";
import { copyable } from "../../ui/copyable.js";
import { h, icon } from "../../ui/dom.js";
import { deadEnd } from "../../ui/frame.js";
import { button, link, panel } from "../../ui/widgets.js";
import { placeOf } from "../lists.js";
import { tabs } from "../tabs.js";
import { replayButton } from "./results.js";
import { board } from "./standings.js";

const REFRESH_MS = 60_000;

/** @type {Screen} */
export function dailyScreen(session, { argument: game }, until) {
  if (!game) return () => gameList(session);
  /** @type {Wire.DailyResults | null} */
  let results = null;
  /** @type {Refusal | null} */
  let refusal = null;
  let timer = 0;
  async function refresh() {
    clearTimeout(timer);
    if (document.hidden) return;
    const reply = await session
      .request("daily_results", { game }, { signal: until })
      .catch(asRefusal);
    if (!(reply instanceof Refusal)) results = reply;
    else if (reply.code !== "offline") refusal = reply;
    clearTimeout(timer);
    const wait = Math.min(REFRESH_MS, (results?.ends_ms ?? REFRESH_MS) + 1000);
    if (!until.aborted) timer = setTimeout(refresh, wait);
  }
  loadGame(game);
  session.listen(({ type }) => type === "welcome" && refresh(), until);
  addEventListener("visibilitychange", refresh, { signal: until });
  until.addEventListener("abort", () => clearTimeout(timer));

  return () => {
    if (refusal && !results) return deadEnd(refusal);
    const info = infoOf(session, game);
    const others = offeredGames(session).filter(({ id }) => id !== game);
    return {
      title: t("home.daily"),
      heading: [t("home.daily"), " ", results && h("small", dateOf(results.today.day, "long"))],
      look: "tournament",
      navigation: tabs(),
      content: h(
        ".columns",
        h(
          "section.panel.stack.daily",
          cover(info),
          results ? attempt(session, info, results) : h("p.awaited", t("tournament.daily.dealing")),
          credit(info),
        ),
        h(
          ".stack",
          results && panel(t("tournament.daily.today"), standings(session, results.today)),
          results?.yesterday && yesterday(session, results.yesterday),
          others.map(({ id, title }) =>
            link([icon("calendar"), t("tournament.daily.of", { game: title })], pathTo(id)),
          ),
        ),
      ),
    };
  };
}

/** @param {string} game */
function pathTo(game) {
  return `daily/${encodeURIComponent(game)}`;
}

/** @param {string} day @param {"long" | "short"} length */
function dateOf(day, length) {
  const weekday = length === "long" ? length : undefined;
  const format = /** @type {const} */ ({ weekday, day: "numeric", month: length, timeZone: "UTC" });
  return new Date(day).toLocaleDateString(language, format);
}

/** @param {Session} session */
function gameList(session) {
  const games = offeredGames(session).map((info) =>
    h(
      "section.panel.game",
      { key: info.id, "aria-label": info.title },
      cover(info),
      link(t("tournament.daily.of", { game: info.title }), pathTo(info.id), "primary"),
      credit(info),
    ),
  );
  return {
    title: t("home.daily"),
    navigation: tabs(),
    content: [h("p.greeting", t("login.daily")), h(".games", games)],
  };
}

/** @param {Session} session @param {Wire.GameInfo} info @param {Wire.DailyResults} results */
function attempt(session, info, results) {
  const { game, matches, streak, ends_ms, today } = results;
  const time = hoursAndMinutes(ends_ms);
  const run = streak > 0 && t("tournament.daily.streak", { count: streak });
  if (today.attempt?.rank) {
    const place = placeOf(today.attempt.rank, today.results);
    return [
      h("h3.place", place),
      marks(today.attempt, matches),
      run && h("p.streak", run),
      share(info, today, [place, streak > 1 && run]),
      h("p.quiet", t("tournament.daily.nextIn", { time })),
    ];
  }
  async function play() {
    const { room } = await session.request("daily", { game }).catch((error) => {
      const closed = asRefusal(error).code === "wrong_status";
      throw closed ? new Refusal("refused", t("tournament.daily.closed")) : error;
    });
    await go(room, { replace: true, notes: { back: pathTo(game) } });
  }
  const label = today.attempt ? t("home.resume") : t("tournament.daily.play");
  return [
    h("p", t("tournament.daily.pitch", { count: matches })),
    today.attempt && marks(today.attempt, matches),
    button([icon("play"), label], play, "primary"),
    hasRules(game) && button([icon("help"), rulesTitle(info)], () => openRules(info)),
    run && h("p.streak", run),
    h("p.quiet", t("tournament.daily.endsIn", { time })),
  ];
}

/** @param {Wire.DailyMatch} match */
function outcomeOf({ won, margin }) {
  return `${t(`profile.outcomes.${won ? "won" : "lost"}`)}, ${signed(margin)}`;
}

/** @param {Wire.DailyAttempt} attempt @param {number} count The matches in the set. */
function marks({ matches }, count) {
  const all = times(count, (index) => {
    const match = matches[index];
    if (!match) return h("span.mark");
    const look = match.won ? "span.mark.won" : "span.mark.lost";
    return pictured(look, outcomeOf(match), [
      icon(match.won ? "check" : "close"),
      signed(match.margin),
    ]);
  });
  return h(".marks", all);
}

/** It says how each match went, and nothing of the cards.
 * @param {Wire.GameInfo} info @param {Wire.DailyDay} day @param {(string | false)[]} boasts */
function share({ id, title }, { day, attempt }, boasts) {
  const heading = t("tournament.daily.shared", { game: title, day: dateOf(day, "short") });
  const row = attempt?.matches.map(({ won }) => (won ? "✅" : "❌")).join("");
  const text = [heading, row, ...boasts, linkTo(pathTo(id))].filter(Boolean).join(" · ");
  // Only a secure page can share. It is refused when the person changes their mind.
  const send = () => navigator.share({ text }).catch(() => {});
  return [
    h("p.quiet", t("tournament.daily.line")),
    "share" in navigator && button(t("tournament.daily.share"), send, "primary"),
    copyable(t("tournament.daily.line"), text, t("tournament.daily.copied")),
  ];
}

/** @param {Session} session @param {Wire.DailyDay} day */
function standings({ player: me }, day) {
  const names = tellApart(
    day.standings.map(({ name, bot }) => name ?? wordFor("room.botLevels", bot ?? "")),
  );
  const rows = day.standings.map(({ player, bot, rank, wins, margin }, index) => ({
    key: `${player} ${bot}`,
    own: player === me,
    before: rank,
    name: bot ? h("i", names[index]) : names[index],
    after: [h("b", wins), signed(margin)],
  }));
  const headings = [
    t("ranking.columns.rank"),
    t("ranking.columns.player"),
    t("tournament.columns.wins"),
    t("tournament.columns.margin"),
  ];
  return board(headings, rows);
}

/** @param {Session} session @param {Wire.DailyDay} day */
function yesterday(session, day) {
  const { attempt, results } = day;
  const rows = attempt?.matches.map((match, index) => {
    const name = t("tournament.results.match", { match: index + 1 });
    return h(
      "li",
      h(".who", h("b", name), h("small", outcomeOf(match))),
      replayButton(match.match_id, `${t("result.replay")} · ${name}`),
    );
  });
  return panel(
    t("tournament.daily.yesterday"),
    attempt?.rank && h("p.place", placeOf(attempt.rank, results)),
    attempt && !attempt.rank && h("p.quiet", t("tournament.daily.tooLate")),
    rows && h("ul.rows", rows),
    standings(session, day),
  );
}
