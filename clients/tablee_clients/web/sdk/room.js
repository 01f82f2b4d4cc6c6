// A room that the client has joined. Its public methods are described in `index.d.ts`.

/** @import { Protocol, Room as Api, Update } from "./index.js" */
/** @import { ReconnectingSocket } from "./reconnecting.js" */
import { Refusal, refused } from "./errors.js";
import { Notifier, Stream } from "./stream.js";

/** @implements {Api} */
export class Room {
  state = /** @type {Protocol.RoomPush} */ ({});
  /** @type {Update | null} */
  update = null;
  _leaving = false;
  #watching = false;
  #heardAt = 0;
  /** Whether the pushes that follow `joined` have come. */
  #current = false;
  /** Whether the last choice took longer than a turn's clock. */
  #tooSlow = false;
  /** @type {Stream<any> | null} */
  #unread = null;
  /** By their numbers, in a room with a schedule. @type {(string | null)[]} */
  #matchIds = [];
  /** @type {unknown} */
  #error = null;
  #changed = new Notifier();
  #connection;
  #release;

  /** @param {string} code @param {ReconnectingSocket} connection @param {() => void} release */
  constructor(code, connection, release) {
    this.code = code;
    this.link = `${connection.address.page}#${code}`;
    this.#connection = connection;
    this.#release = release;
  }

  /** @param {string} [game] */
  async *updates(game) {
    await this.#until(() => this.#hasUnread || this.#playedOut);
    if (!this.#hasUnread)
      throw new Refusal("ended", `Room ${this.code} has played all its matches.`);
    const unread = /** @type {Stream<any>} */ (this.#unread);
    // An earlier loop was left half-way: this one starts from the current position.
    if (this.update && !unread.items.length) unread.put(this.update);
    for await (const update of unread) {
      if (game && update.game !== game)
        throw new TypeError(`Room ${this.code} plays "${update.game}", not "${game}".`);
      yield update;
    }
  }

  /** @type {Api["play"]} */
  async play(choose, game) {
    const last = await this.#play(choose, game);
    // With no result, the match ended and the room moved on while this client was offline.
    return last.result ?? this.#resultOf(last.match);
  }

  /** @type {Api["play_all"]} */
  async play_all(choose, game) {
    if (!this.state.schedule)
      throw new TypeError(`Room ${this.code} has no set number of matches. Use play.`);
    try {
      for (;;) {
        await this.#play(choose, game);
        await this.#until(() => this.#hasUnread || this.state.status !== "playing");
        if (!(this.#hasUnread || this.#playedOut || this.#watching))
          await this.#unlessOvertaken(this.ready());
      }
    } catch (error) {
      if (!refused(error, "ended")) throw error;
    }
  }

  /** @type {Api["move"]} */
  async move({ seq }, action, options) {
    await this.request("move", { seq, action }, options);
  }

  /** @type {Api["add_bot"]} */
  add_bot(level = "normal") {
    const before = new Set(this.state.seats.map((seat) => seat.player));
    const added = () => this.state.seats.some((seat) => seat.bot && !before.has(seat.player));
    return this.#requestUntil(added, "add_bot", { level });
  }

  /** The room's push comes before the reply. @param {string} player */
  async invite(player) {
    await this.request("invite", { player });
  }

  start() {
    const match = this.state.match + Number(this.state.status !== "waiting");
    const started = () => this.state.match > match || this.update?.match === match;
    return this.#requestUntil(started, "start", {});
  }

  async ready(ready = true) {
    await this.request("ready", { ready });
  }

  /** @param {string} text */
  async say(text) {
    await this.request("say", { text });
  }

  /** @type {Api["record"]} */
  async record(match = null) {
    return (await this.request("record", { match })).record;
  }

  /** @type {Api["leave"]} */
  async leave(options) {
    this._leaving = true;
    await this.request("leave", {}, options).finally(() => (this._leaving = false));
    this._end(new Refusal("not_joined", `You have left room ${this.code}.`));
  }

  /** @type {Api["may"]} */
  may(what, player = null) {
    const waited = performance.now() - this.#heardAt;
    const offer = this.state.may?.find((offer) => offer.what === what && offer.player === player);
    return !!offer && offer.wait_ms <= waited;
  }

  /** @type {Api["until"]} */
  until(condition, { signal } = {}) {
    return this.#until(() => condition(this.state), signal);
  }

  /** @type {Api["request"]} */
  request(type, fields, options) {
    return this.#connection.request({ ...fields, type, room: this.code }, options);
  }

  get #hasUnread() {
    return this.#unread && !this.#unread.exhausted;
  }

  get #playedOut() {
    return this.state.schedule?.finished && this.update?.result;
  }

  /** @param {(update: any) => any} choose @param {string} [game]
   * @returns {Promise<Update>} The last of the match that reached this client. */
  async #play(choose, game) {
    let last;
    for await (last of this.updates(game))
      if (last.legal.length && last.seq === this.update?.seq) {
        const stoodIn = this.state.seats[this.state.seat ?? -1]?.state === "stood_in";
        // Otherwise a stand-in that is quicker than `choose` would keep the seat.
        if (stoodIn && !this._leaving && !this.#tooSlow)
          await this.#unlessOvertaken(this.request("resume"));
        const deadline = performance.now() + 1000 * (this.state.turn_seconds ?? Infinity);
        const action = await choose(last);
        this.#tooSlow = performance.now() >= deadline;
        await this.#unlessOvertaken(this.move(last, action));
      }
    return last;
  }

  /** @param {Promise<unknown>} request */
  #unlessOvertaken(request) {
    return request.catch((error) => {
      // The clock or another of your connections came first, the match was given up, or you were
      // sent away: the room's pushes tell which.
      if (!refused(error, "stale_move", "wrong_status") && !this.#error) throw error;
    });
  }

  /** @param {number} match */
  async #resultOf(match) {
    try {
      return (await this.record(match)).result;
    } catch (error) {
      if (!refused(error, "held_back")) throw error;
      /** @type {Protocol.History} */
      const { matches } = await this.#connection.request({ type: "history" });
      const past = matches.find(({ match_id }) => match_id === this.#matchIds[match]);
      if (!past) throw error;
      return past.result;
    }
  }

  /** Make a request that isn't safe to repeat: if its outcome is unknown, look at the room.
   * @param {() => boolean} done @param {"add_bot" | "start"} type @param {object} fields */
  async #requestUntil(done, type, fields) {
    for (let tries = 0; ; tries++) {
      try {
        await this.request(type, fields);
        return await this.#until(done);
      } catch (error) {
        if (!refused(error, "unavailable")) throw error;
        await this.#connection.pause(tries, error);
      }
      await this.#connection.request(this._resumeRequest());
      await this._waitForPushes();
      if (done()) return;
    }
  }

  /** @param {() => unknown} condition @param {AbortSignal} [signal] */
  async #until(condition, signal) {
    while (!condition()) {
      if (this.#error) throw this.#error;
      await this.#changed.wait(signal);
    }
  }

  // What the client calls

  /** Why it has ended, if it has. */
  get _error() {
    return this.#error;
  }

  /** @param {AbortSignal} [signal] */
  _waitForPushes(signal) {
    return this.#until(() => this.#current, signal);
  }

  _resumeRequest() {
    const type = this.#connection.welcome.features?.includes("resume") ? "resume" : "join";
    return { type, room: this.code, watch: this.#watching };
  }

  /** @param {Protocol.Joined | Protocol.RoomPush | Update | Protocol.Removed} message */
  _receive(message) {
    if (message.type === "joined") {
      this.#watching = message.seat === null;
      this.#current = false;
    } else if (message.type === "room") {
      this.#onState(message);
    } else if (message.type === "update") {
      this.#onUpdate(message);
    } else if (message.type === "removed") {
      this._end(new Refusal(message.reason, `You are no longer in room ${this.code}.`));
    }
    this.#changed.notify();
  }

  /** @param {unknown} error */
  _end(error) {
    if (this.#error) return;
    this.#error = error;
    this.#release();
    this.#unread?.end(error);
    this.#changed.notify();
  }

  /** @param {Protocol.RoomPush} state */
  #onState(state) {
    this.state = state;
    this.#heardAt = performance.now();
    if (state.schedule) this.#matchIds[state.match] = state.match_id;
    this.#watching = state.seat === null;
    if (this.update && (state.status === "waiting" || state.match !== this.update.match)) {
      this.#unread?.end();
      this.update = null;
    }
    this.#current ||= state.status === "waiting";
  }

  /** @param {Update} update */
  #onUpdate(update) {
    const last = this.update;
    this.update = update;
    if (!last || !this.#unread) this.#unread = new Stream();
    if (last?.seq !== update.seq || last.seat !== update.seat || !last.result !== !update.result)
      this.#unread.put(update);
    if (update.result) this.#unread.end();
    this.#current = true;
  }
}
