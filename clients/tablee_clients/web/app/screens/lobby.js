// The listed rooms, live and by pages.

/** @import { Session } from "../session/session.js" */
/** @import { Child } from "../ui/dom.js" */
import { Refusal } from "../../sdk/errors.js";
import { duration, t } from "../i18n/language.js";
import { asRefusal } from "../session/session.js";
import { h } from "../ui/dom.js";
import { iconButton } from "../ui/widgets.js";
import { gameRow } from "./lists.js";

export class Lobby {
  /** @type {Pick<Wire.Lobby, "rooms" | "page" | "pages">} */
  #shown = { rooms: [], page: 0, pages: 1 };
  #session;

  /** @param {Session} session @param {AbortSignal} until */
  constructor(session, until) {
    this.#session = session;
    session.listen((message) => {
      if (message.type === "welcome") this.#turnTo(this.#shown.page);
      if (message.type === "lobby_changed") this.#shown = message;
    }, until);
    until.addEventListener("abort", () =>
      session.request("lobby", { follow: false }).catch(asRefusal),
    );
  }

  get rooms() {
    return this.#shown.rooms;
  }

  /** @param {number} page */
  async #turnTo(page) {
    const reply = await this.#session.request("lobby", { page, follow: true }).catch(asRefusal);
    if (!(reply instanceof Refusal)) this.#shown = reply;
  }

  /** @param {Wire.Listing} listing @param {Child} actions */
  row(listing, actions) {
    const { status, free_seats, turn_seconds, rated, programs } = listing;
    const state =
      status === "playing"
        ? t("home.status.playing")
        : free_seats
          ? t("room.freeSeats", { count: free_seats })
          : t("room.full");
    const notes = [
      state,
      turn_seconds !== null && duration(turn_seconds),
      rated && t("room.rated"),
      programs?.length > 0 && t("room.programs", { count: programs.length }),
    ];
    return gameRow(this.#session, listing.room, listing, notes, actions);
  }

  /** @param {Child[]} rows */
  list(rows) {
    const { page, pages } = this.#shown;
    return [
      rows.length ? h("ul.rows", rows) : h("p.quiet", t("home.noTables")),
      pages > 1 &&
        h(
          ".pager",
          iconButton("back", t("page.previous"), () => this.#turnTo(Math.max(0, page - 1))),
          h("p", t("page.pageOf", { page: page + 1, pages })),
          iconButton("next", t("page.next"), () => this.#turnTo(page + 1)),
        ),
    ];
  }
}
