/** @import { Session } from "../../session/session.js" */
import { Refusal } from "../../../sdk/errors.js";
import { asRefusal, passing } from "../../session/session.js";
import { pause } from "../../ui/motion.js";

const POLL_MS = 1000;

/** A finished match as it arrives from the server: its positions, then its review. */
export class Match {
  /** @type {Wire.Record | null} */
  record = null;
  /** @type {Wire.MatchSummary | null} */
  summary = null;
  /** One more than there are moves. @type {Wire.Position[]} */
  positions = [];
  /** One for each move reviewed so far. @type {Wire.Note[]} */
  notes = [];
  reviewed = false;
  /** Why the rest won't come. @type {Refusal | null} */
  refusal = null;

  #onWhole;

  /** @param {Session} session @param {string} id @param {() => void} onWhole
   * @param {AbortSignal} until */
  constructor(session, id, onWhole, until) {
    this.id = id;
    this.#onWhole = onWhole;
    this.#fetch(session, until);
  }

  get whole() {
    return this.record !== null && this.positions.length > this.record.moves.length;
  }

  /** @param {Session} session @param {AbortSignal} until */
  async #fetch(session, until) {
    const match_id = this.id;
    while (!this.reviewed && !this.refusal && !until.aborted) {
      try {
        if (!this.whole) {
          const page = await session.request("replay", {
            match_id,
            start: this.positions.length,
          });
          this.record ??= page.record;
          this.summary ??= page.summary;
          this.positions.push(...page.positions);
          if (this.whole && !until.aborted) this.#onWhole();
          continue;
        }
        const review = await session.request("review", { match_id, start: this.notes.length });
        this.notes.push(...review.notes);
        this.reviewed = review.done;
        await pause(POLL_MS);
      } catch (error) {
        const refusal = asRefusal(error);
        if (passing(refusal)) await pause(refusal.retry_ms ?? POLL_MS);
        else this.refusal = refusal.field === "match_id" ? new Refusal("no_such_match") : refusal;
      }
    }
  }
}
