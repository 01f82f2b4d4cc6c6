/** @import { Game, Table } from "../../table/api.js" */
import { assets, card, cardBack, h, moveButton, pictured, seatTile } from "../../table/api.js";

/** @typedef {{hand: number[] | null, table: number[], tricks: number[], leader: number}} View */

const { t, art } = assets("tricks");

/** The card that a seat has put on the table, if any. @param {View} view @param {number} seat */
function playedBy({ table, tricks, leader }, seat) {
  return table[(seat - leader + tricks.length) % tricks.length];
}

/** @param {Table<View>} table */
function board(table) {
  const { view, names } = table;
  const seats = view.tricks.map((count, seat) => {
    const spot = { "data-spot": `won-${seat}` };
    const won = pictured(".won", t("score", { count }), [art("trick"), count], spot);
    return seatTile(table, seat, won);
  });
  const places = names.map((name, seat) => {
    const value = playedBy(view, seat);
    const spot = { "data-spot": `place-${seat}` };
    const look = value === Math.max(...view.table) ? "best" : "";
    return h(".place", value ? card(value, look, spot) : h(".empty", spot), h("small.name", name));
  });
  return [h("ul.seats", seats), h(".scene", art("felt"), h(".trick", places))];
}

/** @param {Table<View>} table */
function controls(table) {
  const cards = table.view.hand?.map((value) => {
    const action = table.legal.find((play) => play.card === value);
    const label = { "aria-label": t("actions.play", { card: value }) };
    return action ? moveButton(table, action, card(value), label) : card(value);
  });
  return h(".hand", cards);
}

/** @type {Game<View>} */
export default {
  board,
  controls,
  conceal: (view) => ({ ...view, hand: null }),
  score: (count) => ({ picture: art("trick"), label: t("score", { count }) }),
  rules: () => [
    { picture: [cardBack(), cardBack(), cardBack()], ...t.wording("rules.deal") },
    { picture: [card(7), card(15, "best")], ...t.wording("rules.trick") },
    { picture: art("trick"), ...t.wording("rules.end") },
  ],
  async perform(event, { view, show, fly, pause, sound }) {
    if (event.kind === "played") {
      show({ hand: view.hand && view.hand.filter((value) => value !== event.card) });
      await fly(card(event.card), `seat-${event.seat}`, `place-${event.seat}`, 400);
      return show({ table: [...view.table, event.card] });
    }
    await pause(900);
    show({ table: [] });
    sound("good");
    const flights = view.tricks.map((_, seat) =>
      fly(card(playedBy(view, seat)), `place-${seat}`, `won-${event.seat}`, 500),
    );
    return Promise.all(flights);
  },
};
