// The socket at `/admin`. The secret is its first message, and is kept nowhere but in memory.

import { Refusal } from "../../../sdk/errors.js";
import { retryDelay } from "../../../sdk/reconnecting.js";
import { redraw } from "../../platform/redraw.js";

/** A socket that has slept with its phone can look open for minutes. */
const PATIENCE_MS = 20_000;

export class AdminConnection {
  /** Set once the server has taken it. @type {string | null} */
  secret = null;
  /** Why it is offline and trying again. @type {Refusal | null} */
  trouble = null;
  /** Why the secret is asked for again. @type {Refusal | null} */
  refusal = null;
  onOnline = () => {};
  /** @type {WebSocket | null} */
  #socket = null;
  /** Only the first has been sent: the server drops a socket that has much left to read.
   * @type {{message: string | null, resolve: (result: any) => void, reject: (why: Refusal) => void}[]} */
  #awaited = [];
  #deadline = 0;
  #retry = 0;

  get online() {
    return this.secret !== null && this.trouble === null;
  }

  /** Never rejected: `refusal` or `trouble` says what went wrong. @param {string} secret */
  async open(secret, tries = 0) {
    this.#hangUp();
    const socket = new WebSocket(new URL("admin", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    socket.onopen = () => socket.send(secret);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#onLost();
    try {
      await this.#answer(null);
      [this.secret, this.trouble, this.refusal] = [secret, null, null];
      this.onOnline();
    } catch (error) {
      const refusal = /** @type {Refusal} */ (error);
      const passing = this.secret && ["offline", "rate_limited"].includes(refusal.code);
      if (passing) this.#reopen(refusal, tries + 1);
      else if (refusal.code !== "cancelled") this.close(refusal);
    }
    redraw();
  }

  /** @param {Refusal | null} [why] */
  close(why = null) {
    this.#hangUp();
    [this.secret, this.trouble, this.refusal] = [null, null, why];
    redraw();
  }

  /** Rejected with a `Refusal`. It is never sent again by itself.
   * @param {Record<string, unknown>} command @returns {Promise<any>} */
  async ask(command) {
    if (!this.online) throw new Refusal("offline");
    return this.#answer(JSON.stringify(command))
      .catch((refusal) => {
        // It may have been carried out all the same.
        throw ["offline", "cancelled"].includes(refusal.code)
          ? new Refusal("unavailable")
          : refusal;
      })
      .finally(redraw);
  }

  /** @param {string | null} message Null for the secret, which goes as the socket opens. */
  #answer(message) {
    return new Promise((resolve, reject) => {
      if (this.#awaited.push({ message, resolve, reject }) === 1) this.#sendNext();
    });
  }

  #sendNext() {
    clearTimeout(this.#deadline);
    const [next] = this.#awaited;
    if (next?.message) this.#socket?.send(next.message);
    if (next) this.#deadline = setTimeout(() => this.#onLost(), PATIENCE_MS);
  }

  /** @param {any} answer */
  #receive(answer) {
    const { code, message, field, retry_ms } = answer;
    const waiting = this.#awaited.shift();
    if ("result" in answer) waiting?.resolve(answer.result);
    else waiting?.reject(new Refusal(code, message, field, retry_ms));
    this.#sendNext();
  }

  #onLost() {
    const wasOnline = this.online;
    this.#hangUp("offline");
    if (wasOnline) this.#reopen(new Refusal("offline"), 0);
    redraw();
  }

  /** @param {Refusal} why @param {number} tries */
  #reopen(why, tries) {
    this.#hangUp();
    this.trouble = why;
    this.#retry = setTimeout(() => this.open(this.secret ?? "", tries), retryDelay(tries, why));
  }

  #hangUp(code = "cancelled") {
    clearTimeout(this.#retry);
    clearTimeout(this.#deadline);
    if (this.#socket) this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#socket = null;
    for (const { reject } of this.#awaited.splice(0)) reject(new Refusal(code));
  }
}
