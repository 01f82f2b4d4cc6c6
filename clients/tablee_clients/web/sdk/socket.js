// One WebSocket, for as long as it lasts: it pairs replies with requests, and notices silence.

/** @import { Address } from "./links.js" */
import { Disconnected, Refusal } from "./errors.js";

const OPENING_MS = 10_000;
const HEARTBEAT_MS = 10_000;
const PATIENCE_MS = 6000;
const FRAME_BYTES = 16_384;

export class Socket {
  /** Given each message. @type {(message: any) => void} */
  onMessage = () => {};
  /** @type {() => void} */
  onClose = () => {};
  /** Why it has closed. @type {Disconnected | null} */
  error = null;
  /** A refusal that answered no request: the server's reason for closing.
   * @type {Refusal | null} */
  refusal = null;
  /** @type {Map<unknown, {resolve: (reply: any) => void, reject: (why: Error) => void}>} */
  #awaited = new Map();
  /** Until it opens. @type {string[] | null} */
  #unsent = [];
  #lastId = 0;
  #deadline = 0;
  #heartbeat = 0;
  #page;
  #webSocket;

  /** @param {Address} address */
  constructor({ page, socket }) {
    const webSocket = (this.#webSocket = new WebSocket(socket, "tablee.v1.json"));
    this.#page = page;
    this.#deadline = setTimeout(() => this.close(), OPENING_MS);
    webSocket.onopen = () => {
      for (const frame of this.#unsent ?? []) webSocket.send(frame);
      this.#unsent = null;
      this.#heartbeat = setInterval(() => this.probe(PATIENCE_MS), HEARTBEAT_MS);
      clearTimeout(this.#deadline);
    };
    webSocket.onmessage = ({ data }) => this.#receive(data);
    webSocket.onclose = ({ code }) => this.close(code);
    // Node 22 reports a failure to connect by this alone.
    webSocket.onerror = () => this.close();
  }

  get closed() {
    return this.error !== null;
  }

  /** Throws `Refusal`, or `Disconnected` if the connection ends before the reply.
   * @param {object} request @returns {Promise<any>} */
  ask(request) {
    return new Promise((resolve, reject) => {
      if (this.error) throw this.error;
      const id = ++this.#lastId;
      const frame = JSON.stringify({ ...request, id });
      // The server would close the connection, and a retry would close the next one.
      if (new TextEncoder().encode(frame).length > FRAME_BYTES)
        throw new Refusal("bad_request", `A request may have ${FRAME_BYTES} bytes at most.`);
      this.#awaited.set(id, { resolve, reject });
      if (this.#unsent) this.#unsent.push(frame);
      // One that is closing logs an error at each frame. Its end rejects the request.
      else if (this.#webSocket.readyState === WebSocket.OPEN) this.#webSocket.send(frame);
    });
  }

  /** Give the socket up unless something arrives in time: a dead one can look open for minutes.
   * @param {number} ms */
  probe(ms) {
    if (this.error) return;
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => this.close(), ms);
    this.ask({ type: "ping" }).catch(() => {});
  }

  /** @param {number | null} [code] The server's. */
  close(code = null) {
    if (this.error) return;
    const message = this.#unsent
      ? `No Tablée server answers at ${this.#page}.`
      : `The connection was closed. ${this.refusal?.message ?? ""}`.trim();
    this.error = new Disconnected(message, code);
    this.error.refusal = this.refusal;
    clearTimeout(this.#deadline);
    clearInterval(this.#heartbeat);
    this.#webSocket.onopen = this.#webSocket.onmessage = null;
    this.#webSocket.close();
    this.onClose();
    for (const { reject } of this.#awaited.values()) reject(this.error);
    this.#awaited.clear();
  }

  /** @param {string} frame */
  #receive(frame) {
    clearTimeout(this.#deadline);
    let message;
    try {
      message = JSON.parse(frame);
    } catch {
      return;
    }
    if (typeof message?.type !== "string") return;
    const request = this.#awaited.get(message.re);
    this.#awaited.delete(message.re);
    if (message.type === "error") {
      const refusal = new Refusal(message.code, message.message, message.field, message.retry_ms);
      refusal.note = message.note ?? null;
      if (message.re === null) this.refusal = refusal;
      request?.reject(refusal);
    } else {
      request?.resolve(message);
      this.onMessage(message);
    }
  }
}
