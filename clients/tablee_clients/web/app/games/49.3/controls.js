// A card is played in two steps: pick it, then choose the sign, which shows where it leads.

/** @import { Sitting } from "./board.js" */
import { assets, h, icon, moveButton } from "../../table/api.js";
import { inMajority } from "./board.js";
import { MARKED } from "./gauge.js";
import { hand } from "./hand.js";
import { bonusCards, choices, mayDouble, picks, signed } from "./picks.js";

const { art, t } = assets("49.3");

/** Those before anyone's last turn. */
const EARLY_PLAYS = 18;

/** @param {Wire.FortyNineThreeAction} action */
export function describe(action) {
  if (action.kind === "take_king") return t(`takeKing.${action.source}`);
  return [...action.cards, ...(action.bonus ?? [])].map(signed).join(" ");
}

/** @param {Sitting} table */
export function prompt(table) {
  if (table.view.phase === "king") return t("askKing");
  if (choices(table).length) return t("askSign");
  return picks(table).double ? t("askTwo") : t("askCard");
}

/** @param {Sitting} table */
export function controls(table) {
  const kings = table.legal.filter((action) => action.kind === "take_king");
  if (kings.length) {
    return h(
      ".moves.crowning",
      kings.map((action) =>
        moveButton(table, action, [art("king"), describe(action)], { class: "primary" }),
      ),
    );
  }
  return table.view.hand && [hand(table, table.view.hand), table.legal.length > 0 && signs(table)];
}

/** @param {Sitting} table */
function signs(table) {
  const buttons = choices(table).map(({ action, level }) =>
    moveButton(
      table,
      action,
      [
        h("span", describe(action)),
        icon("onward"),
        h("b.outcome", { class: level === MARKED && !inMajority(table) && "marked" }, level),
      ],
      {
        class: "primary",
        "aria-label": t("playTo", { cards: describe(action), level }),
      },
    ),
  );
  return h(".moves.signs", { class: buttons.length > 2 && "many" }, buttons);
}

/** @param {Sitting} table */
export function tips(table) {
  const playing = table.view.phase === "play";
  const minority = table.seat === table.view.minority;
  const early = playing && table.view.plays.length < EARLY_PLAYS;
  const { rounds } = table.options;
  return {
    minority: playing && minority && t("tips.minority"),
    majority: playing && !minority && t("tips.majority"),
    bonus: bonusCards(table).length > 0 && t("tips.bonus"),
    keep: early && minority && t("tips.keep"),
    aid: early && !!table.aid && t("tips.aid"),
    keepToBlock: early && !minority && t("tips.keepToBlock"),
    bounce: playing && t("tips.bounce"),
    double: mayDouble(table) && t("tips.double"),
    block: playing && !minority && table.view.hand?.length === 1 && t("tips.block"),
    short: !!rounds && t("tips.short", { count: rounds }),
    king: !playing && t("tips.king"),
  };
}
