// The parliament: two camps with their kings and this round's plays, and the hemicycle.

/** @import { Table } from "../game.js" */
import { art } from "../../page/art.js";
import { h } from "../../page/dom.js";
import { t } from "../../phrases/language.js";
import { card, cardBack, listing, pictured, seatTile, times } from "../pieces.js";
import { gauge } from "./gauge.js";
import { choices, signed } from "./picks.js";

const KINGS = 4;
const TURNS = 7;

/**
 * @typedef {Table<Wire.FortyNineThreeView & Partial<Wire.FortyNineThreeOpenView>,
 *   Wire.FortyNineThreeAction>} Session
 */

/** @param {Session} table */
export function board(table) {
  const { view } = table;
  const words = t.parliament;
  const seats = view.hand_sizes.length;
  const majority = times(seats - 1, (index) => (view.minority + 1 + index) % seats);
  return [
    h(".camps", camp(table, "majority", majority), camp(table, "minority", [view.minority])),
    h(
      ".scene",
      gauge(
        view.level,
        choices(table).map(({ level }) => level),
      ),
      h(
        ".facts",
        h("p", words.round(view.round)),
        pictured("p.spare", words.spareKings(view.kings.pile), [art("king"), view.kings.pile], {
          "data-spot": "kings-pile",
        }),
      ),
      listing(words.undealt, view.unseen),
    ),
  ];
}

/** @param {Session} table @param {"majority" | "minority"} side @param {number[]} seats */
function camp(table, side, seats) {
  const words = t.parliament;
  const kings = table.view.kings[side];
  const thrones = times(KINGS, (throne) => art(throne < kings ? "king" : "king-missing"));
  return h(
    ".camp",
    { key: side, class: side },
    h(
      ".banner",
      h("h2", words.sides[side]),
      h("p", words.aims[side]),
      pictured(".kings", words.kings(kings), thrones, { "data-spot": `kings-${side}` }),
    ),
    h(
      "ul.seats",
      seats.map((seat) => deputy(table, seat)),
    ),
  );
}

/** @param {Session} table @param {number} seat */
function deputy(table, seat) {
  const { view } = table;
  const plays = view.plays
    .filter((play) => play.seat === seat)
    .map((play) => [...play.cards, ...play.bonus].map(signed));
  const slots = times(TURNS, (turn) => {
    const next = { "data-spot": turn === plays.length && `next-${seat}` };
    if (!plays[turn]) return cardBack(next);
    return h(
      "span.played",
      { class: `of-${plays[turn].length}` },
      plays[turn].map((text) => h("b", { vars: { digits: text.length } }, text)),
    );
  });
  const hand = view.hands?.[seat];
  return seatTile(
    table,
    seat,
    "parliament-sash",
    pictured(
      ".plays",
      t.parliament.plays(
        plays.map((play) => play.join(" ")),
        view.hand_sizes[seat],
      ),
      slots,
    ),
    hand &&
      pictured(
        ".open-hand",
        t.parliament.holds(hand),
        hand.map((value) => card(value)),
      ),
  );
}
