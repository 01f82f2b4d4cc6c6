/** @import { Identity } from "./identity.js" */
/** @import { Fields, ReplyTo, RequestType } from "./socket.js" */
import { notify } from "../page/notices.js";
import { redraw } from "../page/redraw.js";
import { t } from "../phrases/language.js";
import { asRefusal, Refusal } from "./refusal.js";
import { Socket } from "./socket.js";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 8000;
const WAKING_PATIENCE_MS = 2000;
const FORGOTTEN = 4001;
/** Close codes after which trying again would not help. */
const FINAL = new Map([
  [FORGOTTEN, "forgotten"],
  [4003, "banned"],
  [4004, "foreign_origin"],
]);

/** @typedef {(message: Wire.AnyPush | Wire.Welcome) => unknown} Listener */

/** One player's line to the server. It says `hello`, and comes back by itself when it is cut. */
export class Connection {
  /** The latest; kept while offline. @type {Wire.Welcome | null} */
  welcome = null;
  online = false;
  /** Why we are offline and trying again. @type {Refusal | null} */
  trouble = null;
  /** Why we have stopped trying. @type {Refusal | null} */
  refusal = null;
  /** @type {(why: Refusal) => void} */
  onRefused = () => {};
  /** @type {Socket | null} */
  #socket = null;
  /** @type {Set<Listener>} */
  #listeners = new Set();
  #failures = 0;
  #retry = 0;
  #life = new AbortController();
  /** Requests made while a first attempt is under way. @type {((_?: unknown) => void)[]} */
  #early = [];

  /** @param {Identity} identity */
  constructor(identity) {
    this.identity = identity;
    const { signal } = this.#life;
    for (const sign of ["online", "offline", "visibilitychange"]) {
      addEventListener(sign, () => this.wake(), { signal });
    }
    this.renew();
  }

  get player() {
    return this.welcome?.player;
  }

  /**
   * Hear every push, and a `welcome` each time that requests become possible, now included.
   * @param {Listener} listener @param {AbortSignal} until
   */
  listen(listener, until) {
    this.#listeners.add(listener);
    until.addEventListener("abort", () => this.#listeners.delete(listener));
    if (this.online && this.welcome) listener(this.welcome);
  }

  /**
   * @template {RequestType} T
   * @param {T} type @param {Fields<T>} fields
   * @returns {Promise<ReplyTo<T>>} Rejected with a `Refusal`.
   */
  async request(type, fields) {
    if (this.#socket && !this.online && !this.trouble)
      await new Promise((go) => this.#early.push(go));
    if (!this.online || !this.#socket) throw new Refusal({ code: "offline" });
    return this.#socket.request(type, fields).finally(redraw);
  }

  /** Start on a new socket, which is in no room and no queue. */
  renew() {
    if (this.#life.signal.aborted) return;
    this.#hangUp();
    const socket = new Socket({
      opened: () => this.#greet(socket),
      pushed: (push) => this.#tell(push),
      lost: (code, farewell) => this.#lost(code, farewell),
    });
    this.#socket = socket;
  }

  /** The tab or the network is back: don't sit out the back-off, and don't trust the socket. */
  wake() {
    if (document.hidden) return;
    this.#failures = 0;
    if (this.#socket) this.#socket.probe(WAKING_PATIENCE_MS);
    else this.renew();
  }

  close() {
    this.#life.abort();
    this.#hangUp();
  }

  #hangUp() {
    clearTimeout(this.#retry);
    this.#socket?.close();
    this.#socket = null;
    this.online = false;
    for (const go of this.#early.splice(0)) go();
    redraw();
  }

  /** @param {Socket} socket @returns {Promise<void>} */
  async #greet(socket) {
    const { identity } = this;
    if (!identity.known) return this.#stop(new Refusal({ code: "unknown_token" }));
    const hello = identity.hello();
    const reply = await socket.request("hello", hello).catch(asRefusal);
    if (socket !== this.#socket) return;
    if (!(reply instanceof Refusal)) return this.#welcomed(reply);
    if (reply.passing) return this.#retryAfter(reply);
    if (reply.code === "unknown_token") {
      if (identity.saved?.token === hello.token) identity.startOver();
      if (identity.known) notify(t.page.startedOver);
    } else if (reply.field === "name" && hello.token) {
      identity.wanted = null;
      notify(reply.explanation);
    } else {
      return this.#stop(reply);
    }
    return this.#greet(socket);
  }

  /** @param {Wire.Welcome} welcome */
  #welcomed(welcome) {
    this.identity.keep(welcome);
    this.welcome = welcome;
    this.online = true;
    this.trouble = null;
    this.#failures = 0;
    this.#tell(welcome);
    for (const go of this.#early.splice(0)) go();
  }

  /** @param {Wire.AnyPush | Wire.Welcome} message */
  #tell(message) {
    for (const listener of [...this.#listeners]) listener(message);
    redraw();
  }

  /** @param {number} code @param {Refusal | null} farewell */
  #lost(code, farewell) {
    const final = FINAL.get(code);
    if (code === FORGOTTEN) this.identity.forget();
    if (final) this.#stop(new Refusal({ code: final }));
    else this.#retryAfter(farewell ?? new Refusal({ code: "offline" }));
  }

  /** @param {Refusal} trouble */
  #retryAfter(trouble) {
    this.#hangUp();
    this.trouble = trouble;
    const backOff = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    // The jitter keeps a restarted server from meeting all its players in the same instant.
    const delay = (trouble.retryMs ?? 0) + backOff * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.renew(), delay);
  }

  /** @param {Refusal} refusal */
  #stop(refusal) {
    this.refusal = refusal;
    this.close();
    this.onRefused(refusal);
  }
}
