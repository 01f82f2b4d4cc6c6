/** @import { RoomModel } from "./model.js" */
import { Refusal } from "../../../sdk/errors.js";
import { loadGame } from "../../games/catalog.js";
import { currentTarget, pathOf } from "../../platform/navigation.js";
import { redraw } from "../../platform/redraw.js";
import { recall, remember } from "../../platform/storage.js";
import { asRefusal } from "../../session/session.js";
import { wasWitnessed } from "../../table/fairness.js";
import { keepAdvice, showButton } from "../secret-link.js";

/** The match that ended last in a room. It is shown to those who saw it, until they move on. */
export class LastMatch {
  /** Its record is null while on its way.
   * @type {{matchId: string | null, record: Wire.Record | null}} */
  #fetched = { matchId: null, record: null };
  #model;
  #until;

  /** @param {RoomModel} model @param {AbortSignal} until */
  constructor(model, until) {
    this.#model = model;
    this.#until = until;
  }

  /** Null if it is not to be shown. */
  get summary() {
    const { last, status } = this.#model.room;
    if (!last || recall("result-closed", "") === last.match_id) return null;
    const played = last.seats.some(({ player }) => this.#model.memberFor(player));
    const seen = recall("last-table", { match: "" }).match === last.match_id;
    return status === "finished" || played || seen || wasWitnessed(last.match_id) ? last : null;
  }

  get record() {
    return this.#fetched.matchId === this.#model.room.last?.match_id ? this.#fetched.record : null;
  }

  /** The advice to keep one's secret link, which comes with one rated result and no more. */
  get reminder() {
    const { member, room } = this.#model;
    return this.#rates(room.last) && recall(this.#reminded, null) === room.last?.match_id
      ? [keepAdvice(), showButton(member.session, this.#until)]
      : null;
  }

  close() {
    remember("result-closed", this.#model.room.last?.match_id ?? null);
    redraw();
  }

  /** @param {Wire.MatchSummary} last */
  async hear(last) {
    const { match, match_id, game } = last;
    if (this.summary && this.#rates(last) && !recall(this.#reminded, null))
      remember(this.#reminded, match_id);
    if (this.#fetched.matchId === match_id || !this.summary) return;
    loadGame(game);
    // This is also how its replay finds the way back.
    remember("last-table", { match: match_id, path: pathOf(currentTarget()) });
    const asked = (this.#fetched = { matchId: match_id, record: null });
    const reply = await this.#model.member
      .ask("record", { match }, { signal: this.#until })
      .catch(asRefusal);
    Object.assign(asked, reply instanceof Refusal ? { matchId: null } : { record: reply.record });
  }

  /** Where the match that had the reminder is stored. */
  get #reminded() {
    return `link-reminder/${this.#model.member.session.player}`;
  }

  /** Whether it gave a rating to this device's owner, and no one else is looking.
   * @param {Wire.MatchSummary | null} last */
  #rates(last) {
    const { member, guests, role } = this.#model;
    const own = last?.seats.find(({ player }) => player === member.session.player);
    return typeof own?.rating_change === "number" && role !== "screen" && !guests.mayHoldDevice;
  }
}
