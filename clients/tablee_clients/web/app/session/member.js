// One session's place in one room: the SDK's `Room`, with what a screen needs to know of it.

/** @import { Client, Fields, ReplyTo, RequestOptions, RequestType, Room } from "../../sdk/index.js" */
/** @import { Session } from "./session.js" */
import { Refusal } from "../../sdk/errors.js";
import { explain, t } from "../i18n/language.js";
import { redraw } from "../platform/redraw.js";
import { notify } from "../ui/notices.js";
import { completed } from "./older-node.js";
import { asRefusal } from "./session.js";

export class Member {
  /** The latest pushes. @type {Wire.RoomPush | null} */
  room = null;
  /** @type {Wire.Update | null} */
  update = null;
  /** When `room` and `update` arrived: their delays count from then. */
  heardAt = { room: 0, update: 0 };
  /** The position whose move the table does not show yet. @type {{seq: number} | null} */
  pending = null;
  /** Why we are not in the room, and won't be. @type {Refusal | null} */
  refusal = null;
  /** @type {(why: Refusal) => void} */
  onRefused = () => {};
  /** The client that has joined, and comes back by itself. @type {Client | null} */
  #client = null;
  /** @type {Promise<Room | null> | null} */
  #joined = null;
  #wantsSeat;
  /** Whether we have been in the room, and so are only coming back. */
  #returning;
  #patiently;

  /**
   * @param {Session} session @param {string} code
   * @param {"player" | "returning" | "watcher" | "screen"} role A returning player has sat here
   *   before, and takes no other seat. A watcher may sit down later; a screen never.
   * @param {(push: Wire.AnyPush) => void} hear @param {AbortSignal} until
   */
  constructor(session, code, role, hear, until) {
    this.session = session;
    this.code = code;
    this.#returning = role === "returning";
    this.#wantsSeat = role === "player" || role === "returning";
    this.#patiently = {
      signal: until,
      /** @param {Error} why */
      retry(why) {
        if (why instanceof Refusal) notify(explain(why));
        return true;
      },
    };
    session.listen((message) => {
      if (message.type === "welcome") {
        const seatedElsewhere =
          role !== "screen" && !this.#wantsSeat && message.rooms.includes(code);
        this.#wantsSeat ||= seatedElsewhere;
        if (session.client && !this.refusal && (seatedElsewhere || session.client !== this.#client))
          this.#joined = this.#join(session.client);
      } else if ("room" in message && message.room === code) {
        const push =
          message.type === "room" ? completed(message, session.player, this.update) : message;
        this.#note(push);
        hear(push);
      }
    }, until);
  }

  get seat() {
    return this.room?.seat ?? null;
  }

  /** The seconds until the room lets us do this: 0 if it does now, and null if it is not offered.
   * @param {string} what @param {string | null} [player] */
  wait(what, player = null) {
    const offer = this.room?.may?.find((offer) => offer.what === what && offer.player === player);
    return offer ? this.secondsLeft(offer.wait_ms) : null;
  }

  /** @param {string} what @param {string | null} [player] */
  may(what, player = null) {
    return this.wait(what, player) === 0;
  }

  /** @param {number} ms A delay from the latest `room` push. */
  secondsLeft(ms) {
    return Math.max(0, Math.ceil((this.heardAt.room + ms - performance.now()) / 1000));
  }

  /**
   * @template {RequestType} T
   * @param {T} type @param {Omit<Fields<T>, "room">} fields @param {RequestOptions} [options]
   * @returns {Promise<ReplyTo<T>>}
   */
  ask(type, fields, options) {
    return this.session.request(type, /** @type {any} */ ({ ...fields, room: this.code }), options);
  }

  /** It is played once, whenever the server can be reached.
   * @param {number} seq @param {Wire.GameAction} action */
  async move(seq, action) {
    // A button can outlast its position. Its move would be `ok` as a repeat, and no update follow.
    if (this.pending || seq !== this.update?.seq) return;
    const move = (this.pending = { seq });
    redraw();
    try {
      const room = await this.#joined;
      if (!room) throw new Refusal("offline");
      await room.move(move, action, this.#patiently);
    } catch (error) {
      const refusal = asRefusal(error);
      if (this.pending === move) this.pending = null;
      if (refusal.code !== "offline") notify(explain(refusal));
      redraw();
    }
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
    } else if (push.type === "removed" && push.reason === "seat_granted") {
      // As a watcher, we are offered the seat back.
      this.#wantsSeat = false;
      if (this.#client) this.#joined = this.#join(this.#client);
    } else if (push.type === "removed") {
      // While it resumes, the SDK says "removed" of any seat that has gone.
      const gone = push.reason === "removed" && this.session.trouble;
      this.#refuse(new Refusal(gone ? "seat_gone" : push.reason, t("errors.removed")));
    }
  }

  /** @param {Refusal} refusal */
  #refuse(refusal) {
    this.refusal = refusal;
    this.onRefused(refusal);
    redraw();
    return null;
  }

  /** @param {Client} client @returns {Promise<Room | null>} */
  async #join(client) {
    this.#client = client;
    if (!/^\w+$/.test(this.code)) return this.#refuse(new Refusal("no_such_room"));
    const how = { watch: !this.#wantsSeat, resume: this.#returning };
    try {
      return await client.join(this.code, { ...how, ...this.#patiently });
    } catch (error) {
      const refusal = asRefusal(error);
      // The client has ended: the session says why, or gets another.
      if (!client.online || this.#patiently.signal?.aborted) return null;
      if (refusal.code === "not_seated") return this.#refuse(new Refusal("seat_gone"));
      if (!this.#wantsSeat || !["room_full", "wrong_status", "seat_granted"].includes(refusal.code))
        return this.#refuse(refusal);
      this.#wantsSeat = false;
      return this.#join(client);
    }
  }
}
