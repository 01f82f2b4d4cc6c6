// The programs that a host can invite, beside the built-in bots.

/** @import { RoomModel } from "./model.js" */
import { Refusal } from "../../../sdk/errors.js";
import { t } from "../../i18n/language.js";
import { redraw } from "../../platform/redraw.js";
import { asRefusal } from "../../session/session.js";
import { tellApart } from "../../table/names.js";
import { h } from "../../ui/dom.js";
import { notify } from "../../ui/notices.js";
import { button } from "../../ui/widgets.js";

const REFRESH_MS = 10_000;
const SHOWN_AT_FIRST = 3;

export class Programs {
  /** @type {Pick<Wire.Programs, "game" | "programs">} */
  #listed = { game: "", programs: [] };
  /** Those whose answer is awaited. @type {Set<string>} */
  #asked = new Set();
  /** What the list was last fetched for. */
  #occasion = "";
  #model;

  /** @param {RoomModel} model @param {AbortSignal} until */
  constructor(model, until) {
    this.#model = model;
    const timer = setInterval(() => document.hidden || this.#refresh(), REFRESH_MS);
    until.addEventListener("abort", () => clearInterval(timer));
  }

  /** @param {Wire.RoomPush} room */
  hear({ game, seats, status, host }) {
    const occasion = [game, seats.length, status, host].join();
    if (occasion !== this.#occasion) this.#refresh();
    this.#occasion = occasion;
  }

  /** @param {string} player @param {string} name */
  async invite(player, name) {
    this.#asked.add(player);
    redraw();
    try {
      await this.#model.host?.ask("invite", { player });
    } catch (error) {
      const { code, field } = asRefusal(error);
      if (field !== "player" || !["no_such_player", "rate_limited"].includes(code)) throw error;
      notify(t("programs.unavailable", { name }));
    } finally {
      this.#asked.delete(player);
      this.#refresh();
    }
  }

  /** Nothing at all on a server that has none. */
  draw() {
    const { room } = this.#model;
    const { game, programs } = this.#listed;
    const free = programs.filter(({ player }) => room.seats.every((s) => s.player !== player));
    if (game !== room.game || !free.length) return null;
    const names = tellApart(free.map(({ name }) => name));
    const rows = free.map(({ player }, index) => {
      const name = names[index];
      const note = this.#asked.has(player) && h("small", t("programs.awaited"));
      return h(
        "li.chair",
        { key: player },
        h(".who", h("b.name", name), note),
        button(t("programs.invite"), () => this.invite(player, name), "", {
          "aria-label": t("programs.inviteNamed", { name }),
        }),
      );
    });
    const more = rows.splice(SHOWN_AT_FIRST);
    return h(
      ".programs",
      h("h3", t("programs.title")),
      h("ul", rows),
      more.length > 0 && h("details", h("summary", t("programs.more")), h("ul", more)),
    );
  }

  async #refresh() {
    const { member } = this.#model;
    const known = member.session.welcome?.features?.includes("programs");
    // A program that has been asked may be full for that very reason, and must stay on show.
    if (!member.room || !known || !this.#model.host?.may("add_bot") || this.#asked.size) return;
    const reply = await member.session
      .request("programs", { game: member.room.game })
      .catch(asRefusal);
    if (!(reply instanceof Refusal)) this.#listed = reply;
  }
}
