// The heist: the thieves with their loot, around the vault.

/** @import { Table } from "../../table/api.js" */
import { assets, card, cardBack, h, listing, pictured, seatTile, times } from "../../table/api.js";
import { deckInBrief, isRun, valuesOf } from "./deck.js";

const { art, t } = assets("devine");

const HEARTS = 3;
const STACK_DEPTH = 4;
/** In characters. The rules sheet lists a longer one. */
const LONGEST_DECK = 100;

/** @typedef {Table<Wire.DevineView & Partial<Wire.DevineOpenView>, Wire.DevineAction, any,
 *   Wire.DevineOptions>} Heist */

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
    vault(table),
    seat !== null && h("ul.seats.own", thief(table, seat)),
  ];
}

/** @param {number} score @param {{diamonds_left: number | null}} view */
export function scoreOf(score, view) {
  if (view.diamonds_left === null)
    return { picture: art("sack"), label: t("banked", { count: score }) };
  return { picture: art("diamond"), label: t("diamonds", { count: score }) };
}

/** @param {Heist} table @param {number} seat */
function thief(table, seat) {
  const { view } = table;
  const { face_up, score, lives } = view.seats[seat];
  const { picture, label } = scoreOf(score, view);
  const banked = view.banked?.[seat] ?? [];
  return seatTile(
    table,
    seat,

    pictured(".score", label, [picture, h("b", { key: score }, score)], {
      "data-spot": `score-${seat}`,
    }),
    h(
      ".holdings",
      pictured(
        ".loot",
        face_up.length ? t("faceUp", { cards: face_up.join(", ") }) : t("noneFaceUp"),
        [face_up.map((value) => card(value)), h("span.landing", { "data-spot": `loot-${seat}` })],
        { class: [face_up.length > 6 && "dense", view.phase !== "play" && "void"] },
      ),
      banked.length > 0 &&
        pictured(
          ".loot.dense.kept",
          t("inSack", { cards: banked.join(", ") }),
          banked.map((value) => card(value)),
        ),
      h(
        ".tokens",
        view.first === seat && pictured("span", t("glove"), art("glove")),
        view.revolver === seat && pictured("span", t("revolver"), art("revolver")),
        lives !== null &&
          pictured(
            "span.lives",
            t("lives", { count: lives }),
            times(HEARTS, (heart) => art(heart < lives ? "heart" : "heart-lost")),
            { "data-spot": `lives-${seat}` },
          ),
      ),
    ),
  );
}

/** Whether play could end before the seat on turn has another. @param {Heist["view"]} view */
export function endIsNear({ phase, pile_size, diamonds_left, seats }) {
  const unbanked = seats.flatMap(({ face_up }) => face_up).length;
  return phase === "play" && (pile_size <= seats.length || unbanked >= (diamonds_left ?? Infinity));
}

/** The loot that was still face up when play ended.
 * @param {{view: Wire.DevineView, names: string[]}} ending */
export function unbankedLoot({ view, names }) {
  const rows = view.seats.flatMap(({ face_up }, seat) =>
    face_up.length
      ? h(
          "li",
          h("b.name", names[seat]),
          pictured(
            ".loot",
            face_up.join(", "),
            face_up.map((value) => card(value)),
          ),
        )
      : [],
  );
  return rows.length > 0 && [h("p", t("unbanked")), h("ul.unbanked", rows)];
}

/** @param {Heist} table */
function vault({ view, options }) {
  const deck = valuesOf(options);
  const listsDeck =
    !isRun(deck) && !view.pile && !view.pile_values && deck.join().length <= LONGEST_DECK;
  /** @param {number} size */
  const beneath = (size) =>
    times(Math.min(size, STACK_DEPTH), (depth) => cardBack({ vars: { depth } }, art("keyhole")));
  const pile = h(
    ".stack-of.pile",
    h(".cards", { "data-spot": "pile" }, beneath(view.pile_size)),
    h(
      "p",
      view.pile_size ? t("pile", { count: view.pile_size }) : t("pileEmpty"),
      endIsNear(view) && h("b.end-is-near", t("endIsNear")),
    ),
  );
  const turned = h(
    ".stack-of.turned",
    h(
      ".cards",
      { "data-spot": "table" },
      beneath(view.table_size - 1),
      h("span.visually-hidden", t("tableCard")),
      card(view.table_top, "top"),
      art("trinkets"),
    ),
    h("p", view.phase === "play" ? t("toWin", { count: view.table_size }) : t("onTable")),
  );
  return h(
    ".scene",
    art("vault"),
    h(
      ".facts",
      h("p.deck", deckInBrief(deck)),
      view.diamonds_left !== null &&
        pictured(
          "p",
          t("diamondsLeft", { count: view.diamonds_left }),
          [art("diamond"), view.diamonds_left],
          { "data-spot": "diamonds" },
        ),
      view.passes > 0 && h("p.passes", t("passes", { count: view.passes })),
    ),
    h(".floor", h(".stacks", pile, turned)),
    listsDeck && listing(t("options.deck.label"), deck),
    view.pile ? listing(t("pileOrder"), view.pile) : listing(t("inPile"), view.pile_values),
    listing(t("onTable"), view.table),
    listing(t("outOfGame"), view.discarded),
  );
}
