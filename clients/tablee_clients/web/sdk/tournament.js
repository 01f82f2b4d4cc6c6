// A tournament that the client follows. Its public methods are described in `index.d.ts`.

/** @import { Protocol, Room as RoomApi, Tournament as Api } from "./index.js" */
/** @import { ReconnectingSocket } from "./reconnecting.js" */
/** @import { Room } from "./room.js" */
import { Refusal, refused } from "./errors.js";
import { Notifier } from "./stream.js";

/** Refusals after which the tournament's next push says what has happened. */
const MOVED_ON = ["ended", "removed", "closed", "barred", "no_such_room", "wrong_status"];

/** @implements {Api} */
export class Tournament {
  state = /** @type {Protocol.TournamentPush} */ ({});
  /** Null if it was joined by a bare `request`, whose sender is left to resume it.
   * @type {boolean | null} */
  #watching = null;
  /** Whether the push that follows `tournament_joined` has come. */
  #current = false;
  /** @type {unknown} */
  #error = null;
  #changed = new Notifier();
  #connection;
  #join;
  #release;

  /**
   * @param {string} code @param {ReconnectingSocket} connection
   * @param {(code: string) => Promise<RoomApi>} join @param {() => void} release
   */
  constructor(code, connection, join, release) {
    this.code = code;
    this.link = `${connection.address.page}#tournament/${code}`;
    this.#connection = connection;
    this.#join = join;
    this.#release = release;
  }

  rooms() {
    return this.#rooms(false);
  }

  /** @type {Api["play"]} */
  async play(choose, game) {
    const tables = [];
    for await (const room of this.#rooms(true)) {
      tables.push(room);
      await room.play_all(choose, game).catch((error) => {
        // The tournament's next push tells what the loss of a table means.
        if (error !== room._error) throw error;
      });
    }
    // The caller has no hold on them, and a connection may be in only so many rooms.
    for (const room of tables) if (!room._error) await room.leave().catch(() => {});
    return this.state;
  }

  async start_stage() {
    const started = () => (this.state.status === "waiting" ? 0 : this.state.stage);
    const stage = started() + 1;
    // With no stage left to name, the server says why none can start.
    await this.request("start_stage", { stage: stage <= this.state.stages ? stage : null });
    await this.until(({ status }) => started() >= stage || status === "finished");
  }

  /** @type {Api["leave"]} */
  async leave(options) {
    await this.request("leave_tournament", { watch: Boolean(this.#watching) }, options);
    this._end(new Refusal("not_joined", `You have left tournament ${this.code}.`));
  }

  /** @type {Api["until"]} */
  async until(condition, { signal } = {}) {
    while (!condition(this.state)) {
      if (this.#error) throw this.#error;
      await this.#changed.wait(signal);
    }
  }

  /** @type {Api["request"]} */
  request(type, fields, options) {
    return this.#connection.request({ ...fields, type, tournament: this.code }, options);
  }

  /** @param {boolean} comeBack Whether to enter again whenever you are found absent. */
  async *#rooms(comeBack) {
    for (let joined; !this.#error; ) {
      const { state } = this;
      if (state.state === "removed" && !this.#watching)
        throw new Refusal("barred", `The organiser has removed you from tournament ${this.code}.`);
      if (state.status === "finished") return;
      try {
        if (comeBack && state.state === "absent" && !this.#watching)
          await this.request("join_tournament");
        else if (state.status === "playing" && state.room && state.room !== joined)
          yield /** @type {Room} */ (await this.#join((joined = state.room)));
      } catch (error) {
        if (!refused(error, ...MOVED_ON)) throw error;
      }
      await this.until((latest) => latest !== state);
    }
    throw this.#error;
  }

  // What `Following` calls

  /** @param {boolean} watch @param {AbortSignal} [signal] */
  _waitForPush(watch, signal) {
    this.#watching = watch;
    return this.until(() => this.#current, { signal });
  }

  _resumeRequest() {
    if (this.#watching === null) return null;
    const how = this.#watching ? "watch" : "resume";
    return { type: "join_tournament", tournament: this.code, [how]: true };
  }

  _onJoined() {
    this.#current = false;
  }

  /** @param {Protocol.TournamentPush} state */
  _onState(state) {
    this.state = state;
    this.#current = true;
    this.#changed.notify();
  }

  /** @param {unknown} error */
  _end(error) {
    if (this.#error) return;
    this.#error = error;
    this.#release();
    this.#changed.notify();
  }
}
