// The listed rooms, live and by pages.

/** @import { Connection } from "../connection/connection.js" */
/** @import { Child } from "../page/dom.js" */
import { asRefusal, Refusal } from "../connection/refusal.js";
import { gameOf, infoOf } from "../games/catalog.js";
import { tellApart } from "../games/pieces.js";
import { art } from "../page/art.js";
import { h } from "../page/dom.js";
import { iconButton } from "../page/widgets.js";
import { t } from "../phrases/language.js";

export class Lobby {
  /** @type {Pick<Wire.Lobby, "rooms" | "page" | "pages">} */
  #shown = { rooms: [], page: 0, pages: 1 };
  #connection;

  /** @param {Connection} connection @param {AbortSignal} until */
  constructor(connection, until) {
    this.#connection = connection;
    connection.listen((message) => {
      if (message.type === "welcome") this.#turnTo(this.#shown.page);
      if (message.type === "lobby_changed") this.#shown = message;
    }, until);
    until.addEventListener("abort", () =>
      connection.request("lobby", { follow: false }).catch(asRefusal),
    );
  }

  get rooms() {
    return this.#shown.rooms;
  }

  /** @param {number} page */
  async #turnTo(page) {
    const reply = await this.#connection.request("lobby", { page, follow: true }).catch(asRefusal);
    if (!(reply instanceof Refusal)) this.#shown = reply;
  }

  /** @param {(listing: Wire.Listing) => Child} actions
   * @param {string[]} [except] Codes shown elsewhere. */
  draw(actions, except = []) {
    const { page, pages } = this.#shown;
    const rooms = this.#shown.rooms.filter(({ room }) => !except.includes(room));
    const rows = rooms.map((listing) => {
      const { status, free_seats, turn_seconds, rated } = listing;
      const state = status === "playing" ? t.home.status.playing : t.room.freeSeats(free_seats);
      const notes = [
        state,
        turn_seconds !== null && t.room.duration(turn_seconds),
        rated && t.room.rated,
      ];
      return gameRow(this.#connection, listing.room, listing, notes, actions(listing));
    });
    return [
      rooms.length ? h("ul.rows", rows) : h("p.quiet", t.home.noTables),
      pages > 1 &&
        h(
          ".pager",
          iconButton("back", t.page.previous, () => this.#turnTo(Math.max(0, page - 1))),
          h("p", t.page.pageOf(page + 1, pages)),
          iconButton("next", t.page.next, () => this.#turnTo(page + 1)),
        ),
    ];
  }
}

/**
 * A room or a match in a list.
 * @param {Connection} connection @param {string} key
 * @param {{game: string, players: string[]}} what
 * @param {(string | false)[]} notes @param {Child} actions
 */
export function gameRow(connection, key, { game, players }, notes, actions) {
  const { look } = gameOf(game);
  return h(
    "li",
    { key },
    h("span.emblem", { class: look }, art(`${look}-emblem`)),
    h(
      ".who",
      h("b.name", tellApart(players).join(", ") || t.home.nobodyYet),
      h("small", [infoOf(connection, game).title, ...notes].filter(Boolean).join(" · ")),
    ),
    actions,
  );
}
