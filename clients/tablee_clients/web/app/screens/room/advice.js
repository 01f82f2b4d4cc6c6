// The hint that was asked for, or else a tip for a first-timer.

/** @import { Table } from "../../table/api.js" */
/** @import { RoomModel } from "./model.js" */
import { t } from "../../i18n/language.js";
import { prefer, preferences } from "../../platform/storage.js";
import { h, icon } from "../../ui/dom.js";

/** @param {RoomModel} model @param {Table} table */
export function advice(model, table) {
  return hint(model, table) || tip(model, table);
}

/** @param {RoomModel} model @param {Table} table */
function hint({ hint, mover, game }, table) {
  if (!hint || hint.seq !== mover?.update?.seq || !table.legal.length) return null;
  return h(
    ".tip.hint",
    { key: "hint" },
    icon("hint"),
    h(
      "p",
      { role: "status" },
      t("table.hint", { action: game.describe(hint.action, table.names) }),
    ),
  );
}

/** @param {RoomModel} model @param {Table} table */
function freshTip({ game, room }, table) {
  if (!preferences.tips || !table.legal.length) return undefined;
  return Object.entries(game.tips(table))
    .map(([name, text]) => ({ id: `${room.game}/${name}`, text }))
    .find(({ id, text }) => text && !preferences.tipsSeen.includes(id));
}

/** A tip costs no tap: it goes with the move that it was about.
 * @param {RoomModel} model @param {Table} table */
export function markTipSeen(model, table) {
  const seen = freshTip(model, table);
  if (seen) prefer({ tipsSeen: [...preferences.tipsSeen, seen.id] });
}

/** @param {RoomModel} model @param {Table} table */
function tip(model, table) {
  const fresh = freshTip(model, table);
  return fresh && h(".tip", { key: fresh.id }, icon("help"), h("p", fresh.text));
}
