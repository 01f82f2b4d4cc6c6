// The heist: the thieves with their loot, around the vault.

/** @import { Table } from "../game.js" */
import { art } from "../../page/art.js";
import { h } from "../../page/dom.js";
import { unseen } from "../../page/widgets.js";
import { t } from "../../phrases/language.js";
import { card, cardBack, listing, pictured, seatTile, times } from "../pieces.js";

const HEARTS = 3;
const STACK_DEPTH = 4;

/** @typedef {Table<Wire.DevineView & Partial<Wire.DevineOpenView>, Wire.DevineAction>} Heist */

/** @param {Heist} table */
export function board(table) {
  const { view, seat } = table;
  const count = view.seats.length;
  const others =
    seat === null
      ? times(count, (index) => index)
      : times(count - 1, (index) => (seat + 1 + index) % count);
  return [
    others.length > 0 &&
      h(
        "ul.seats",
        others.map((other) => thief(table, other)),
      ),
    vault(view),
    seat !== null && h("ul.seats.own", thief(table, seat)),
  ];
}

/** @param {number} score @param {Wire.DevineView} view */
export function scoreOf(score, view) {
  if (view.diamonds_left === null) return { drawing: "sack", label: t.devine.banked(score) };
  return { drawing: "diamond", label: t.devine.diamonds(score) };
}

/** @param {Heist} table @param {number} seat */
function thief(table, seat) {
  const { view } = table;
  const words = t.devine;
  const { face_up, score, lives } = view.seats[seat];
  const { drawing, label } = scoreOf(score, view);
  const banked = view.banked?.[seat] ?? [];
  return seatTile(
    table,
    seat,
    "devine-mask",
    pictured(".score", label, [art(drawing), h("b", { key: score }, score)], {
      "data-spot": `score-${seat}`,
    }),
    h(
      ".holdings",
      pictured(
        ".loot",
        words.faceUp(face_up),
        [face_up.map((value) => card(value)), h("span.landing", { "data-spot": `loot-${seat}` })],
        { class: face_up.length > 6 && "dense" },
      ),
      banked.length > 0 &&
        pictured(
          ".loot.dense.kept",
          words.inSack(banked),
          banked.map((value) => card(value)),
        ),
      h(
        ".tokens",
        view.first === seat && pictured("span", words.glove, art("glove")),
        view.revolver === seat && pictured("span", words.revolver, art("revolver")),
        lives !== null &&
          pictured(
            "span.lives",
            words.lives(lives),
            times(HEARTS, (heart) => art(heart < lives ? "heart" : "heart-lost")),
            { "data-spot": `lives-${seat}` },
          ),
      ),
    ),
  );
}

/** @param {Heist["view"]} view */
function vault(view) {
  const words = t.devine;
  /** @param {number} size */
  const beneath = (size) =>
    times(Math.min(size, STACK_DEPTH), (depth) => cardBack({ vars: { depth } }, art("keyhole")));
  const pile = h(
    ".stack-of.pile",
    h(".cards", { "data-spot": "pile" }, beneath(view.pile_size)),
    h("p", words.pile(view.pile_size)),
  );
  const turned = h(
    ".stack-of.turned",
    h(
      ".cards",
      { "data-spot": "table" },
      beneath(view.table_size - 1),
      unseen(words.tableCard),
      card(view.table_top, "top"),
      art("trinkets"),
    ),
    h("p", words.toWin(view.table_size)),
  );
  return h(
    ".scene",
    art("devine-vault"),
    h(".floor", h(".stacks", pile, turned)),
    h(
      ".facts",
      view.diamonds_left !== null &&
        pictured(
          "p",
          words.diamondsLeft(view.diamonds_left),
          [art("diamond"), view.diamonds_left],
          { "data-spot": "diamonds" },
        ),
      view.passes > 0 && h("p.passes", words.passes(view.passes)),
    ),
    view.pile ? listing(words.pileOrder, view.pile) : listing(words.inPile, view.pile_values),
    listing(words.onTable, view.table),
    listing(words.outOfGame, view.discarded),
  );
}
