// A connection that outlives its sockets: it reconnects, says `hello` again, and retries.

/** @import { Protocol, RequestOptions } from "./index.js" */
/** @import { Address } from "./links.js" */
import { Disconnected, lost, Refusal, refused, temporary } from "./errors.js";
import { Socket } from "./socket.js";
import { abortable, Notifier } from "./stream.js";

const HELLO_MS = 30_000;
const WAKING_PATIENCE_MS = 2000;
/** A request that the server puts off for longer than this is thrown, not waited for. */
const LONGEST_WAIT_MS = 30_000;

export const SAFE_TO_REPEAT = new Set([
  ...["move", "join", "resume", "leave", "ready", "leave_queue", "ping", "qr", "hint", "chat"],
  ...["record", "replay", "review", "history", "lobby", "leaderboard", "reclaim", "skip"],
  ...["replace_token", "daily", "daily_results", "stage_results", "standings_csv"],
  ...["join_tournament", "leave_tournament", "end_tournament", "configure_tournament"],
  ...["remove_entrant", "programs", "take_invitations", "invite", "export"],
]);
const SAFE_WITH_A_STAGE = new Set(["start_stage", "close_stage"]);

/** @typedef {{name?: string | null, token: string | null, program?: true}} Who */
/**
 * @typedef {object} Listener
 * @property {(message: any) => void} receive
 * @property {(socket: Socket) => Promise<void>} resume Before the requests that wait for a socket.
 * @property {(reason: Refusal | Disconnected | null) => void} setOffline
 * @property {(error: unknown) => void} end
 */

/** The pause before another try. It varies, so that a server's clients don't come back at once.
 * @param {number} tries Those that have failed, less one. @param {unknown} error */
export function retryDelay(tries, error) {
  const backOff = Math.min(5000, 100 * 1.6 ** tries) * (0.5 + Math.random() / 2);
  return Math.max(backOff, (error instanceof Refusal && error.retry_ms) || 0);
}

/** @param {unknown} error */
function worthWaiting(error) {
  if (refused(error, "token_replaced")) return true;
  return refused(error, "rate_limited") && (error.retry_ms ?? Infinity) <= LONGEST_WAIT_MS;
}

export class ReconnectingSocket {
  welcome = /** @type {Protocol.Welcome} */ ({});
  online = false;
  /** A token that the server may have taken in place of ours. @type {string | null} */
  nextToken = null;
  /** The latest, whether or not it is ready. @type {Socket | null} */
  #socket = null;
  /** Why it has ended for good. @type {unknown} */
  #error = null;
  #changed = new Notifier();
  #password;
  #listener;

  /** @param {Address} address @param {string | null} password @param {Listener} listener */
  constructor(address, password, listener) {
    this.address = address;
    this.#password = password;
    this.#listener = listener;
  }

  /** Throws `Disconnected` or `Refusal`: a wrong address should show at once.
   * @param {Who} who @param {Socket | null} opened
   * @param {RequestOptions["retry"]} retry */
  async open(who, opened, retry = () => true) {
    for (let tries = 0; !this.online; tries++) {
      const early = opened?.closed === false ? opened : null;
      try {
        await this.#connect(who, early);
      } catch (error) {
        if (early && lost(error)) continue;
        if (!worthWaiting(error) || !retry(/** @type {Refusal} */ (error))) throw error;
        await this.pause(tries, error);
      }
    }
  }

  /** Waits for a connection and for rate limits, and repeats what is safe to repeat.
   * @param {{type: string, [field: string]: unknown}} request @param {RequestOptions} [options] */
  async request(request, { signal, retry = () => true } = {}) {
    const { type, stage } = request;
    const safe = SAFE_TO_REPEAT.has(type) || (SAFE_WITH_A_STAGE.has(type) && !!stage);
    for (let tries = 0; ; tries++) {
      while (!this.online || !this.#socket) {
        if (this.#error) throw this.#error;
        const offline = new Disconnected("The client is offline.");
        if (!retry(offline)) throw offline;
        await this.#changed.wait(signal);
      }
      signal?.throwIfAborted();
      try {
        return await abortable(this.#socket.ask(request), signal);
      } catch (error) {
        if (error instanceof Disconnected) {
          if (safe || this.#error) continue;
          const message = "The connection was lost, so the request's outcome is unknown.";
          throw new Refusal("unavailable", message);
        }
        const again = refused(error, "unavailable") ? safe : worthWaiting(error);
        if (!again || !retry(/** @type {Refusal} */ (error))) throw error;
        await this.pause(tries, error, signal);
      }
    }
  }

  /** While resuming: asks until the request is served, or refused for good.
   * @param {Socket} socket @param {{type: string}} request @returns {Promise<Refusal | null>} */
  async refusalOf(socket, request) {
    for (let tries = 0; ; tries++) {
      try {
        await socket.ask(request);
        return null;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (!temporary(error)) return error;
        await this.pause(tries, error);
      }
    }
  }

  /** Any change of the connection cuts it short.
   * @param {number} tries @param {unknown} error @param {AbortSignal} [signal] */
  async pause(tries, error, signal) {
    if (!this.#error) await this.#changed.wait(signal, retryDelay(tries, error));
  }

  /** The server has taken this one. @param {string} token */
  adopt(token) {
    this.welcome = { ...this.welcome, token };
    if (this.nextToken === token) this.nextToken = null;
  }

  wake() {
    this.#socket?.probe(WAKING_PATIENCE_MS);
    if (!this.online) this.#changed.notify();
  }

  /** @param {unknown} error */
  stop(error) {
    if (this.#error) return;
    this.#error = error;
    this.online = false;
    this.#socket?.close();
    this.#changed.notify();
    this.#listener.end(error);
  }

  /** @param {Who} who @param {Socket | null} [opened] */
  async #connect(who, opened) {
    if (this.#error) throw this.#error;
    const socket = (this.#socket = opened ?? new Socket(this.address));
    socket.onMessage = this.#listener.receive;
    socket.onClose = () => this.online && this.#reconnect(socket);
    const deadline = setTimeout(() => socket.close(), HELLO_MS);
    try {
      this.welcome = await this.#hello(socket, who).finally(() => clearTimeout(deadline));
      this.adopt(this.welcome.token);
      await this.#listener.resume(socket);
      if (socket.error) throw socket.error;
    } catch (error) {
      socket.close();
      throw this.#error ?? (lost(error) && socket.refusal ? socket.refusal : error);
    }
    this.online = true;
    this.#changed.notify();
  }

  /** The old token goes first: once that is refused, the next is sure to have been committed.
   * @param {Socket} socket @param {Who} who @returns {Promise<Protocol.Welcome>} */
  async #hello(socket, who) {
    const hello = { type: "hello", ...who, password: this.#password };
    try {
      return await socket.ask(hello);
    } catch (first) {
      const token = this.nextToken;
      // A wrong token is put off if the neighbours guess too much, and a right one is not.
      if (!token || !who.token || !refused(first, "unknown_token", "rate_limited")) throw first;
      const welcome = await socket.ask({ ...hello, token }).catch((second) => {
        throw refused(second, "unknown_token") ? first : second;
      });
      // The server may have crashed before it closed the old token's connections.
      await socket.ask({ type: "replace_token", token }).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
      });
      return welcome;
    }
  }

  /** @param {Socket} closed */
  async #reconnect(closed) {
    this.online = false;
    /** @type {any} */
    let reason = lost(closed.error) && temporary(closed.refusal) ? closed.refusal : closed.error;
    for (let tries = 0, told, replaced; !this.#error; tries++) {
      if (refused(reason, "token_replaced")) replaced = reason;
      if (replaced && refused(reason, "unknown_token")) return this.stop(replaced);
      if (!lost(reason) && !temporary(reason)) return this.stop(reason);
      const kind = reason instanceof Refusal ? reason.code : "lost";
      if (kind !== told) this.#listener.setOffline(reason);
      told = kind;
      await this.pause(tries, reason);
      try {
        // With no name, so that a rename made on another device stays.
        await this.#connect({ token: this.welcome.token });
        return this.#listener.setOffline(null);
      } catch (error) {
        reason = error;
      }
    }
  }
}
