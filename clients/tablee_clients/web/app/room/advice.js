// The hint that was asked for, or else a tip for a first-timer.

/** @import { Table } from "../games/game.js" */
/** @import { Visit } from "./visit.js" */
import { icon } from "../page/art.js";
import { h } from "../page/dom.js";
import { prefer, preferences } from "../page/preferences.js";
import { t } from "../phrases/language.js";

/** @param {Visit} visit @param {Table} table */
export function advice(visit, table) {
  return hint(visit, table) || tip(visit, table);
}

/** @param {Visit} visit @param {Table} table */
function hint({ hint, mover, game }, table) {
  if (!hint || hint.seq !== mover?.update?.seq || !table.legal.length) return null;
  return h(
    ".tip",
    { key: "hint" },
    icon("hint"),
    h("p", { role: "status" }, t.table.hint(game.describe(hint.action, table.names))),
  );
}

/** @param {Visit} visit @param {Table} table */
function freshTip({ game }, table) {
  if (!preferences.tips || !table.legal.length) return undefined;
  return Object.entries(game.tips?.(table) ?? {})
    .map(([name, text]) => ({ id: `${game.look}/${name}`, text }))
    .find(({ id, text }) => text && !preferences.tipsSeen.includes(id));
}

/** A tip costs no tap: it goes with the move that it was about.
 * @param {Visit} visit @param {Table} table */
export function markTipSeen(visit, table) {
  const seen = freshTip(visit, table);
  if (seen) prefer({ tipsSeen: [...preferences.tipsSeen, seen.id] });
}

/** @param {Visit} visit @param {Table} table */
function tip(visit, table) {
  const fresh = freshTip(visit, table);
  return fresh && h(".tip", { key: fresh.id }, icon("help"), h("p", fresh.text));
}
