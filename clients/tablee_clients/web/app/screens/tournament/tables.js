// How far each table is in the stage.

/** @import { Child } from "../../ui/dom.js" */
/** @import { TournamentModel } from "./model.js" */
import { t } from "../../i18n/language.js";
import { currentTarget, go, pathOf } from "../../platform/navigation.js";
import { pictured, times } from "../../table/pieces.js";
import { h, icon } from "../../ui/dom.js";
import { iconButton, panel } from "../../ui/widgets.js";

/** The others are only counted. */
const LISTED = 8;

/** @typedef {Wire.TableProgress & {number: number}} Table */

/** Those that everyone waits for come first. @param {Wire.TournamentPush} tournament */
export function tablesOf({ tables }) {
  return tables
    .map((table, index) => ({ ...table, number: index + 1 }))
    .sort((a, b) => +a.finished - +b.finished);
}

/** @param {Wire.TournamentPush} tournament */
export function tablesTitle({ tables }) {
  const count = tables.filter(({ finished }) => finished).length;
  return t("tournament.tablesDone", { done: count, total: tables.length });
}

/** @param {TournamentModel} model */
export function tablesPanel(model) {
  const { tournament } = model;
  /** @param {Table} table */
  function watch({ room, number, finished }) {
    const notes = { back: pathOf(currentTarget()) };
    const open = () => go(`watch/${room}`, { replace: true, notes });
    const may = !finished && !tournament.duplicate && !model.table;
    return may && iconButton("eye", t("tournament.watchTable", { number }), open);
  }
  const rows = tablesOf(tournament)
    .slice(0, LISTED)
    .map((table) => tableRow(model, table, watch(table)));
  return panel(tablesTitle(tournament), h("ul.progress", rows));
}

/** @param {TournamentModel} model @param {Table} table
 * @param {Child} [action] */
export function tableRow({ tournament, names }, { number, played, finished }, action) {
  const { standings, matches } = tournament;
  const people = standings
    .filter(({ table }) => table === number)
    .map(({ player }) => names.get(player))
    .sort();
  const pips = times(matches, (match) =>
    h("i", { class: match < played ? "played" : match === played && "current" }),
  );
  return h(
    "li",
    { key: number, class: finished && "finished" },
    h(".who", h("b", t("tournament.table", { number })), h("small.name", people.join(", "))),
    pictured(".pips", t("tournament.played", { played, matches }), finished ? icon("check") : pips),
    action,
  );
}
