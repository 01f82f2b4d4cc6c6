/** @import { Heist } from "./board.js" */
import { art, icon } from "../../page/art.js";
import { h } from "../../page/dom.js";
import { t } from "../../phrases/language.js";
import { moveButton, portrait } from "../pieces.js";
import { scoreOf } from "./board.js";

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
  if (action.kind === "steal") return t.devine.stealFrom(names[action.seat]);
  return t.devine.actions[action.kind === "guess" ? action.call : action.kind];
}

/** @param {Heist} table */
export function prompt(table) {
  if (may(table, "steal")) return t.devine.askSteal;
  return (forced(table) ? t.devine.askForced : t.devine.ask)(table.view.table_top);
}

/** @param {Heist} table */
export function controls(table) {
  const buttons = table.legal.map((action) => {
    const label = describe(action, table.names);
    if (action.kind === "steal") {
      const victim = table.sitters[action.seat];
      const face = [portrait(action.seat, victim, "devine-mask"), h("span.name", victim.name)];
      return moveButton(table, action, face, { class: "steal", "aria-label": label });
    }
    const name = action.kind === "guess" ? action.call : action.kind;
    const picture = name === "bank" ? art(scoreOf(1, table.view).drawing) : icon(name);
    return moveButton(table, action, [picture, label], { id: `move-${name}`, class: name });
  });
  // Passing keeps its place, so that it never slides under a thumb that meant to bank.
  if (may(table, "pass") && !may(table, "bank"))
    buttons.splice(-1, 0, h("p.no-loot", t.devine.noLoot));
  return buttons.length > 0 && h(".moves", buttons);
}

/** @param {Heist} table */
export function tips(table) {
  const { tips } = t.devine;
  const { view } = table;
  const guessing = may(table, "guess");
  return {
    guess: guessing && tips.guess,
    bank: may(table, "bank") && tips.bank,
    last: may(table, "bank") && view.pile_size <= view.seats.length && tips.last,
    life: guessing && view.seats[table.turn ?? 0].lives === 1 && tips.life,
    memory: guessing && view.pile_values === null && tips.memory,
    pass: may(table, "pass") && tips.pass,
  };
}
