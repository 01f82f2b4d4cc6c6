/** @import { Connection } from "../connection/connection.js" */
import { asRefusal, Refusal } from "../connection/refusal.js";
import { pause } from "../page/motion.js";

const POLL_MS = 1000;

/** A finished match as it arrives from the server: its positions, then its review. */
export class Match {
  /** @type {Wire.Record | null} */
  record = null;
  /** One more than there are moves. @type {Wire.Position[]} */
  positions = [];
  /** One for each move reviewed so far. @type {Wire.Note[]} */
  notes = [];
  reviewed = false;
  /** Why the rest won't come. @type {Refusal | null} */
  refusal = null;

  /** @param {Connection} connection @param {string} id @param {AbortSignal} until */
  constructor(connection, id, until) {
    this.id = id;
    this.#fetch(connection, until);
  }

  get whole() {
    return this.record !== null && this.positions.length > this.record.moves.length;
  }

  /** @param {Connection} connection @param {AbortSignal} until */
  async #fetch(connection, until) {
    const match_id = this.id;
    while (!this.reviewed && !this.refusal && !until.aborted) {
      try {
        if (!this.whole) {
          const page = await connection.request("replay", {
            match_id,
            start: this.positions.length,
          });
          this.record ??= page.record;
          this.positions.push(...page.positions);
          continue;
        }
        const review = await connection.request("review", { match_id, start: this.notes.length });
        this.notes.push(...review.notes);
        this.reviewed = review.done;
        await pause(POLL_MS);
      } catch (error) {
        const refusal = asRefusal(error);
        if (refusal.passing) await pause(refusal.retryMs ?? POLL_MS);
        else
          this.refusal =
            refusal.field === "match_id" ? new Refusal({ code: "no_such_match" }) : refusal;
      }
    }
  }
}
