import { Refusal } from "./refusal.js";

const HEARTBEAT_MS = 10_000;
const PATIENCE_MS = 6000;
const FRAME_BYTES = 16_384;

/** @typedef {Wire.AnyRequest["type"]} RequestType */
/**
 * @template {RequestType} T
 * @typedef {Omit<Extract<Wire.AnyRequest, {type: T}>, "type" | "id">} Fields
 */
/**
 * @template {RequestType} T
 * @typedef {Extract<Wire.AnyReply, {type: T extends "hello" ? "welcome"
 *   : T extends "create" | "join" | "resume" ? "joined"
 *   : T extends Wire.AnyReply["type"] ? T : "ok"}>} ReplyTo
 */

/** One WebSocket, from opening to loss: it pairs replies with requests, and notices silence. */
export class Socket {
  #lastId = 0;
  /** @type {Map<unknown, {resolve: (reply: any) => void, reject: (why: Refusal) => void}>} */
  #awaited = new Map();
  #deadline = 0;
  #heartbeat = setInterval(() => this.probe(PATIENCE_MS), HEARTBEAT_MS);
  /** Why the server is about to turn us away. @type {Refusal | null} */
  #farewell = null;
  #wire;
  #owner;

  /**
   * @param {{opened(): void, pushed(push: Wire.AnyPush): void,
   *   lost(code: number, farewell: Refusal | null): void}} owner
   */
  constructor(owner) {
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#owner = owner;
    this.#wire = new WebSocket(address, "tablee.v1.json");
    this.#wire.onopen = () => owner.opened();
    this.#wire.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#wire.onclose = ({ code }) => this.#lose(code);
    this.probe(PATIENCE_MS);
  }

  /**
   * @template {RequestType} T
   * @param {T} type @param {Fields<T>} fields @returns {Promise<ReplyTo<T>>}
   */
  request(type, fields) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      const frame = JSON.stringify({ type, id, ...fields });
      if (this.#wire.readyState !== WebSocket.OPEN) throw new Refusal({ code: "offline" });
      if (new Blob([frame]).size > FRAME_BYTES) throw new Refusal({ code: "too_long" });
      this.#awaited.set(id, { resolve, reject });
      this.#wire.send(frame);
    });
  }

  /** Give the socket up unless something arrives in time: a dead one can look open for minutes.
   * @param {number} ms */
  probe(ms) {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => this.#lose(0), ms);
    this.request("ping", {}).catch(() => {});
  }

  close() {
    clearTimeout(this.#deadline);
    clearInterval(this.#heartbeat);
    this.#wire.onopen = this.#wire.onmessage = this.#wire.onclose = null;
    this.#wire.close();
    for (const { reject } of this.#awaited.values()) reject(new Refusal({ code: "offline" }));
    this.#awaited.clear();
  }

  /** @param {number} code */
  #lose(code) {
    this.close();
    this.#owner.lost(code, this.#farewell);
  }

  /** @param {Wire.AnyReply | Wire.AnyPush} message */
  #receive(message) {
    clearTimeout(this.#deadline);
    if (!("re" in message)) return this.#owner.pushed(message);
    const request = this.#awaited.get(message.re);
    this.#awaited.delete(message.re);
    if (message.type !== "error") request?.resolve(message);
    else if (request) request.reject(new Refusal(message));
    else this.#farewell = new Refusal(message);
  }
}
