/** @import { Connection } from "./connection.js" */
/** @import { Fields, ReplyTo, RequestType } from "./socket.js" */
import { pause } from "../page/motion.js";
import { notify } from "../page/notices.js";
import { redraw } from "../page/redraw.js";
import { t } from "../phrases/language.js";
import { asRefusal, Refusal } from "./refusal.js";

const RETRY_MS = 1000;

/** One connection's place in one room, kept across reconnections. */
export class Member {
  /** @type {Wire.RoomPush | null} */
  room = null;
  /** @type {Wire.Update | null} */
  update = null;
  /** When `room` and `update` arrived: their delays count from then. */
  heardAt = { room: 0, update: 0 };
  /** A move that the table does not show yet.
   * @type {{seq: number, action: Wire.GameAction} | null} */
  pending = null;
  /** Why we are not in the room, and won't be. @type {Refusal | null} */
  refusal = null;
  /** @type {(why: Refusal) => void} */
  onRefused = () => {};
  #wantsSeat;
  /** Whether we have been in the room, and so are only coming back. */
  #returning;
  #until;

  /**
   * @param {Connection} connection @param {string} code
   * @param {"player" | "returning" | "watcher" | "screen"} role A returning player has sat here
   *   before, and takes no other seat. A watcher may sit down later; a screen never.
   * @param {(push: Wire.AnyPush) => void} hear @param {AbortSignal} until
   */
  constructor(connection, code, role, hear, until) {
    this.connection = connection;
    this.code = code;
    this.#returning = role === "returning";
    this.#wantsSeat = role === "player" || role === "returning";
    this.#until = until;
    connection.listen((message) => {
      if (message.type === "welcome") {
        this.#wantsSeat ||= role !== "screen" && message.rooms.includes(code);
        if (!this.refusal) this.#join();
      } else if ("room" in message && message.room === code) {
        this.#note(message);
        hear(message);
      }
    }, until);
  }

  get seat() {
    return this.room?.seat ?? null;
  }

  /**
   * @template {RequestType} T
   * @param {T} type @param {Omit<Fields<T>, "room">} fields @returns {Promise<ReplyTo<T>>}
   */
  ask(type, fields) {
    return this.connection.request(type, /** @type {any} */ ({ ...fields, room: this.code }));
  }

  /** @param {number} seq @param {Wire.GameAction} action */
  move(seq, action) {
    if (this.pending) return;
    this.pending = { seq, action };
    redraw();
    this.#sendPending();
  }

  /** @param {Wire.AnyPush} push */
  #note(push) {
    if (push.type === "room") {
      this.room = push;
      this.heardAt.room = performance.now();
      this.#wantsSeat = push.seat !== null;
      this.#returning = true;
    } else if (push.type === "update") {
      this.update = push;
      this.heardAt.update = performance.now();
      if (this.pending && push.seq !== this.pending.seq) this.pending = null;
    } else if (push.type === "removed") {
      this.#refuse(new Refusal({ code: push.reason, message: t.errors.removed }));
    }
  }

  /** @param {Refusal} refusal */
  #refuse(refusal) {
    this.refusal = refusal;
    this.onRefused(refusal);
  }

  /** @returns {Promise<void>} */
  async #join() {
    // Taken before joining, so that a move overtaken while we were away still gets its answer.
    const unanswered = this.pending;
    const resuming = this.#returning && this.connection.welcome?.features.includes("resume");
    const watch = !this.#wantsSeat;
    const reply = await this.ask(resuming ? "resume" : "join", { watch }).catch(asRefusal);
    if (!(reply instanceof Refusal)) return this.#sendPending(unanswered);
    if (reply.code === "not_seated") return this.#refuse(new Refusal({ code: "seat_gone" }));
    if (this.#wantsSeat && ["room_full", "wrong_status"].includes(reply.code)) {
      this.#wantsSeat = false;
      return this.#join();
    }
    if (!reply.passing) this.#refuse(reply);
    else if (await this.#waitOut(reply)) return this.#join();
  }

  /** Repeating a move is safe: the server plays it once. @returns {Promise<void>} */
  async #sendPending(move = this.pending) {
    if (!move) return;
    const reply = await this.ask("move", move).catch(asRefusal);
    if (!(reply instanceof Refusal)) return;
    if (!reply.passing) {
      if (this.pending === move) this.pending = null;
      notify(reply.explanation);
    } else if (await this.#waitOut(reply)) {
      return this.#sendPending(move);
    }
  }

  /** @param {Refusal} refusal @returns {Promise<boolean>} Whether to try again now. */
  async #waitOut(refusal) {
    if (refusal.code === "offline") return false; // The next `welcome` starts it all again.
    notify(refusal.explanation);
    await pause(refusal.retryMs ?? RETRY_MS);
    return !this.#until.aborted;
  }
}
