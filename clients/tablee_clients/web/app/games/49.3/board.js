// The parliament: two camps with their kings and this round's plays, and the hemicycle.

/** @import { Table } from "../../table/api.js" */
import { assets, card, cardBack, h, listing, pictured, seatTile, times } from "../../table/api.js";
import { gauge } from "./gauge.js";
import { choices, signed } from "./picks.js";
import { reach } from "./reach.js";

const { art, t } = assets("49.3");

const KINGS = 4;
const TURNS = 7;

/**
 * @typedef {Table<Wire.FortyNineThreeView & Partial<Wire.FortyNineThreeOpenView>,
 *   Wire.FortyNineThreeAction, any, Wire.FortyNineThreeOptions>} Sitting
 */

/** @param {Sitting} table */
export function board(table) {
  const {
    view,
    options: { rounds },
  } = table;
  const aid = reach(table);
  const seats = view.hand_sizes.length;
  const majority = times(seats - 1, (index) => (view.minority + 1 + index) % seats);
  return [
    h(".camps", camp(table, "majority", majority), camp(table, "minority", [view.minority])),
    h(
      ".scene",
      gauge(view.level, {
        reachable: choices(table).map(({ level }) => level),
        opposed: inMajority(table),
        ...aid,
      }),
      h(
        ".facts",
        h(
          "p",
          rounds ? t("roundOf", { round: view.round, rounds }) : t("round", { round: view.round }),
        ),
        !rounds &&
          pictured(
            "p.spare",
            t("spareKings", { count: view.kings.pile }),
            [art("king"), view.kings.pile],
            {
              "data-spot": "kings-pile",
            },
          ),
      ),
      aid && coverage(aid),
      listing(t("undealt"), view.unseen),
    ),
  ];
}

/** @param {Sitting} table */
export function inMajority({ seat, view }) {
  return seat !== null && seat !== view.minority;
}

/** @param {number} count @param {Wire.FortyNineThreeOptions} options */
export function scoreOf(count, { rounds }) {
  if (rounds) return { picture: art("point"), label: t("roundsWon", { count }) };
  return { picture: art("king"), label: t("kings", { count }) };
}

/** @param {{covered: number[], lost: number[]}} aid */
function coverage({ covered, lost }) {
  const kept = covered.filter((level) => !lost.includes(level)).sort((a, b) => a - b);
  return pictured(
    "p.coverage",
    t("coverageInFull", { levels: kept.join(", ") }),
    t("coverage", { count: kept.length }),
  );
}

/** @param {Sitting} table @param {"majority" | "minority"} side @param {number[]} seats */
function camp(table, side, seats) {
  const count = table.view.kings[side];
  const { picture, label } = scoreOf(count, table.options);
  const won = table.options.rounds
    ? [picture, h("b", { key: count }, count)]
    : times(KINGS, (throne) => art(throne < count ? "king" : "king-missing"));
  return h(
    ".camp",
    { key: side, class: side },
    h(
      ".banner",
      h("h2", t(`sides.${side}`)),
      h("p", t(`aims.${side}`)),
      pictured(".kings", label, won, { "data-spot": `kings-${side}` }),
    ),
    h(
      "ul.seats",
      seats.map((seat) => deputy(table, seat)),
    ),
  );
}

/** @param {Sitting} table @param {number} seat */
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

    pictured(
      ".plays",
      t("plays", {
        plays: plays.map((play) => play.join(" ")).join(", ") || t("noPlays"),
        count: view.hand_sizes[seat],
      }),
      slots,
    ),
    hand &&
      pictured(
        ".open-hand",
        t("holds", { cards: hand.join(", ") }),
        hand.map((value) => card(value)),
      ),
  );
}
