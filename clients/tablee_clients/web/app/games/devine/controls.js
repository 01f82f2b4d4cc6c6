/** @import { Heist } from "./board.js" */
import { assets, h, icon, moveButton, portrait } from "../../table/api.js";
import { scoreOf } from "./board.js";

const { t } = assets("devine");

/** @param {Heist} table @param {Wire.DevineAction["kind"]} kind */
function may(table, kind) {
  return table.legal.some((action) => action.kind === kind);
}

/** @param {Heist} table */
function forced(table) {
  return table.view.passes > 0 && !may(table, "pass");
}

/** @param {Wire.DevineAction} action @param {string[]} names */
export function describe(action, names) {
  if (action.kind === "steal") return t("stealFrom", { name: names[action.seat] });
  return t(`actions.${action.kind === "guess" ? action.call : action.kind}`);
}

/** @param {Heist} table */
export function prompt(table) {
  if (may(table, "steal")) return t("askSteal");
  return t(forced(table) ? "askForced" : "ask", { card: table.view.table_top });
}

/** @param {Heist} table */
export function controls(table) {
  const buttons = table.legal.map((action) => {
    const label = describe(action, table.names);
    if (action.kind === "steal") {
      const face = [portrait(table, action.seat), h("span.name", table.names[action.seat])];
      return moveButton(table, action, face, { class: "steal", "aria-label": label });
    }
    const name = action.kind === "guess" ? action.call : action.kind;
    const picture = name === "bank" ? scoreOf(1, table.view).picture : icon(name);
    return moveButton(table, action, [picture, label], { id: `move-${name}`, class: name });
  });
  // Passing keeps its place, so that it never slides under a thumb that meant to bank.
  if (may(table, "pass") && !may(table, "bank")) buttons.splice(-1, 0, h("p.no-loot", t("noLoot")));
  return buttons.length > 0 && h(".moves", buttons);
}

/** @param {Heist} table */
export function tips(table) {
  const { view } = table;
  const guessing = may(table, "guess");
  return {
    guess: guessing && t("tips.guess"),
    bank: may(table, "bank") && t("tips.bank"),
    last: may(table, "bank") && view.pile_size <= view.seats.length && t("tips.last"),
    life: guessing && view.seats[table.turn ?? 0].lives === 1 && t("tips.life"),
    memory: guessing && view.pile_values === null && t("tips.memory"),
    pass: may(table, "pass") && t("tips.pass"),
  };
}
