// A tournament on a screen that nobody scrolls: what does not fit is shown in turns.

/** @import { QrCode } from "../../session/qr-code.js" */
/** @import { Page } from "../../ui/frame.js" */
/** @import { TournamentModel } from "./model.js" */
import { t } from "../../i18n/language.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { settingsButtons } from "../../ui/settings.js";
import { button, link } from "../../ui/widgets.js";
import { poster } from "./invitation.js";
import { controls, nextStep } from "./organiser.js";
import { podium } from "./podium.js";
import { entrantList, present, standingsTable } from "./standings.js";
import { tableRow, tablesOf, tablesTitle } from "./tables.js";
import { facts, stageLine, whatIsNext } from "./words.js";

const TURN_MS = 7000;
/** How many of each fit. */
const NAMES = 30;
const ROWS = 14;
const TABLES = 10;
/** In one column. */
const FEW_TABLES = 5;
/** In two columns, with two lines for their names. */
const ROOMY_TABLES = 6;

/** @param {TournamentModel} model @param {QrCode} qrCode @returns {Page} */
export function tv(model, qrCode) {
  const { tournament, title, organises } = model;
  const { status } = tournament;
  const step = organises && nextStep(model);
  // The organiser's button says the same, unless the stage is about to start by itself.
  const said = (!step || model.secondsLeft !== null) && h("p.waiting", whatIsNext(model));
  const next = h(".coming", said, step);
  const way = poster(model, qrCode);
  const columns = {
    waiting: () => [way, h(".stack", entrants(model), next)],
    playing: () => [standings(model, true), h(".stack", way, tables(model), next)],
    between_stages: () => [standings(model, true), h(".stack", way, next)],
    finished: () => [podium(model), standings(model, false)],
  }[status]();
  return {
    title,
    heading: [
      title,
      " ",
      h("small", `${stageLine(tournament)} · ${facts(model, status === "waiting")}`),
    ],
    look: "tournament shared-screen",
    tools: [organises && button(t("tournament.run.title"), () => manage(model)), settingsButtons()],
    content: h(".tv", { class: `tv-${status}` }, columns),
  };
}

/** @param {TournamentModel} model */
function manage(model) {
  openDialog(() => ({
    title: t("tournament.run.title"),
    content: [controls(model), link(t("tournament.you.ownPage"), `tournament/${model.code}`)],
  }));
}

/** Those whose turn it is to be shown, and a word on how many turns there are.
 * @template T @param {TournamentModel} model @param {T[]} all @param {number} size */
function inTurns({ statusSince }, all, size) {
  const pages = Math.max(1, Math.ceil(all.length / size));
  const page = Math.floor((performance.now() - statusSince) / TURN_MS) % pages;
  const note = pages > 1 && h("small", `${page + 1}/${pages}`);
  return { shown: all.slice(page * size, (page + 1) * size), note };
}

/** @param {TournamentModel} model */
function entrants(model) {
  const come = present(model.tournament);
  const { shown, note } = inTurns(model, come, NAMES);
  return h(
    "section.panel.stack.fill",
    h("h2", t("tournament.entrants", { count: come.length }), note),
    entrantList(model, shown),
  );
}

/** @param {TournamentModel} model @param {boolean} wide If so, the leaders stay, beside the rest. */
function standings(model, wide) {
  const { standings: all, duplicate, status } = model.tournament;
  const height = all.length > ROWS ? Math.min(ROWS, Math.ceil(all.length / 2)) : ROWS;
  const leaders = wide ? all.slice(0, height) : [];
  const { shown, note } = inTurns(model, all.slice(leaders.length), ROWS);
  const later = duplicate && status === "playing" && h("small", t("tournament.countsLater"));
  return h(
    "section.panel.stack",
    h("h2", t("tournament.standings"), later, note),
    h(
      ".side-by-side",
      {
        class: leaders.length > 0 && shown.length > 0 && "two",
        vars: { rows: Math.min(all.length, wide ? height : ROWS) },
      },
      [leaders, shown].map((lines) => lines.length > 0 && standingsTable(model, lines)),
    ),
  );
}

/** @param {TournamentModel} model */
function tables(model) {
  const all = tablesOf(model.tournament);
  const playing = all.filter(({ finished }) => !finished);
  const { shown, note } = inTurns(
    model,
    playing.length > TABLES ? playing : all.slice(0, TABLES),
    TABLES,
  );
  const rows = shown.map((table) => tableRow(model, table));
  const two = shown.length > ROOMY_TABLES ? "two" : "two roomy";
  return h(
    "section.panel.stack.fill",
    h("h2", tablesTitle(model.tournament), note),
    h("ul.progress", { class: all.length > FEW_TABLES && two }, rows),
  );
}
