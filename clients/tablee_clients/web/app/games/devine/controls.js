/** @import { Heist } from "./board.js" */
import { assets, h, icon, moveButton, portrait } from "../../table/api.js";
import { endIsNear, scoreOf } from "./board.js";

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
  const buttons = table.legal.map((action, index) => {
    const label = describe(action, table.names);
    if (action.kind === "steal") return stealButton(table, action, Number(table.outcomes?.[index]));
    const name = action.kind === "guess" ? action.call : action.kind;
    const picture = name === "bank" ? scoreOf(1, table.view).picture : icon(name);
    return moveButton(table, action, [picture, label], { id: `move-${name}`, class: name });
  });
  // Passing keeps its place, so that it never slides under a thumb that meant to bank.
  if (may(table, "pass") && !may(table, "bank")) buttons.splice(-1, 0, h("p.no-loot", t("noLoot")));
  return buttons.length > 0 && h(".moves", buttons);
}

/** @param {Heist} table @param {Wire.DevineSteal} action @param {number} points What it takes. */
function stealButton(table, action, points) {
  const { score } = table.view.seats[action.seat];
  const gain = Number.isNaN(points) ? "" : t("stealTakes", { count: points, score });
  const face = [
    portrait(table, action.seat),
    h("span.who", h("span.name", table.names[action.seat]), h("small", gain)),
  ];
  const label = `${describe(action, table.names)}. ${gain}`;
  return moveButton(table, action, face, { class: "steal", "aria-label": label });
}

/** Each must be true of the variants in play. @param {Heist} table */
export function tips(table) {
  const { view } = table;
  const guessing = may(table, "guess");
  const { diamonds, lives } = table.options;
  const remembering = guessing && view.pile_values === null;
  return {
    guess: guessing && t("tips.guess"),
    bank: may(table, "bank") && t("tips.bank"),
    last: may(table, "bank") && endIsNear(view) && t("tips.last"),
    life: guessing && view.seats[table.turn ?? 0].lives === 1 && t("tips.life"),
    memory: remembering && !diamonds && !lives && t("tips.memory"),
    memoryLives: remembering && !diamonds && !!lives && t("tips.memoryLives"),
    memoryDiamonds: remembering && !!diamonds && t("tips.memoryDiamonds"),
    pass: may(table, "pass") && t("tips.pass"),
  };
}
