// One identity's stay on the server. The SDK keeps a connection alive; this gets the first one,
// keeps the token, and says what is wrong.

/** @import { Client, Fields, Preconnected, ReplyTo, RequestOptions, RequestType } from "../../sdk/index.js" */
/** @import { Target } from "../../sdk/links.js" */
/** @import { Identity } from "../platform/identity.js" */
/** @import { Page } from "../ui/frame.js" */
import { Disconnected, FINAL, Refusal, refused } from "../../sdk/errors.js";
import { connect, preconnect } from "../../sdk/index.js";
import { retryDelay } from "../../sdk/reconnecting.js";
import { explain, t } from "../i18n/language.js";
import { refreshAbout } from "../platform/about.js";
import { redraw } from "../platform/redraw.js";
import { notify } from "../ui/notices.js";
import { Announcements } from "./announcements.js";

/**
 * Opens a screen, which lasts `until` the address changes, and gives the function that draws it.
 * @typedef {(session: Session, target: Target, until: AbortSignal) => () => Page} Screen
 */
/** @typedef {(message: Wire.AnyPush | Wire.Welcome) => unknown} Listener */

const SERVER = new URL("ws", location.href);
/** A tap that can't be served now is refused, and does not take effect later. */
const AT_ONCE = { retry: () => false };
/** Once may be a server that has just started. */
const FAILURES_TO_BLAME_SOCKETS = 2;
const REPLACING_MS = 20_000;

let socketsWork = false;

export function openSocket() {
  return preconnect(SERVER);
}

/** The page treats a lost connection as one more refusal.
 * @param {unknown} error @returns {Refusal} Anything else is a bug, and is thrown on. */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  if (error instanceof Disconnected && refused(error.refusal, "banned")) return error.refusal;
  if (error instanceof Disconnected) return new Refusal(FINAL.get(error.code ?? 0) ?? "offline");
  if (error instanceof DOMException && /^(Abort|Timeout)Error$/.test(error.name))
    return new Refusal("offline");
  throw error;
}

/** Whether the same request may well succeed later. @param {Refusal} refusal */
export function passing({ code }) {
  return ["offline", "unavailable", "rate_limited"].includes(code);
}

export class Session {
  /** @type {Client | null} */
  client = null;
  /** Why we are offline and trying again. @type {Refusal | null} */
  trouble = null;
  /** Why we have stopped trying. @type {Refusal | null} */
  refusal = null;
  announcements = new Announcements();
  /** @type {(why: Refusal) => void} */
  onRefused = () => {};
  /** @type {Wire.Welcome | null} */
  #lastWelcome = null;
  /** @type {Set<Listener>} */
  #listeners = new Set();
  /** The latest try at getting a client. @type {Promise<unknown>} */
  #connecting = Promise.resolve();
  /** Why a token may turn out to be unknown. @type {Refusal | null} */
  #replaced = null;
  #failures = 0;
  /** How many times in a row `about` has answered where a socket has not. */
  #answered = 0;
  #retry = 0;
  #attempt = new AbortController();
  #life = new AbortController();

  /** @param {Identity} identity @param {Preconnected | null} [socket] */
  constructor(identity, socket = null) {
    this.identity = identity;
    for (const sign of ["online", "offline", "visibilitychange"]) {
      addEventListener(sign, () => this.#wake(), { signal: this.#life.signal });
    }
    this.renew(socket);
  }

  /** The latest; kept while offline. */
  get welcome() {
    return this.client?.welcome ?? this.#lastWelcome;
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
    if (this.client?.online) listener(this.client.welcome);
  }

  /**
   * @template {RequestType} T
   * @param {T} type @param {Fields<T>} fields
   * @param {RequestOptions} [options] With any, it waits and retries as the SDK does.
   * @returns {Promise<ReplyTo<T>>} Rejected with a `Refusal`.
   */
  async request(type, fields, options = AT_ONCE) {
    if (!this.trouble) await this.#connecting;
    if (!this.client) throw new Refusal("offline");
    try {
      return await this.client.request(type, fields, options);
    } catch (error) {
      throw asRefusal(error);
    } finally {
      redraw();
    }
  }

  /** Revoke the token. The new one is stored first, so that no mishap can lock its owner out. */
  async replaceToken() {
    const { client, identity } = this;
    if (!client?.online) throw new Refusal("offline");
    identity.refresh(client.welcome);
    // Whichever tab made the last try, that may yet be committed.
    const { next } = identity;
    const token = next?.startsWith(client.welcome.player) ? next : client.next_token();
    if (!identity.holds(client.welcome.token) || !identity.keepNext(token))
      throw new Refusal("not_stored");
    try {
      await client.replace_token({ token, signal: AbortSignal.timeout(REPLACING_MS) });
    } catch (error) {
      const refusal = asRefusal(error);
      throw refusal.code === "offline" ? new Refusal("unavailable") : refusal;
    }
    identity.refresh(client.welcome);
    redraw();
  }

  /** Start with a new client, which is in no room and no queue.
   * @param {Preconnected | null} [socket] */
  renew(socket = null) {
    if (this.#life.signal.aborted) return;
    this.#hangUp();
    const { signal } = (this.#attempt = new AbortController());
    const { name, ...offered } = this.identity.hello();
    /** @param {unknown} error */
    const failed = (error) => signal.aborted || this.#onFailure(asRefusal(error), offered);
    this.#connecting = connect(SERVER, name, { ...offered, signal, socket, ...AT_ONCE }).then(
      (client) => void this.#follow(client, !offered.token, signal).catch(failed),
      failed,
    );
  }

  close() {
    this.#life.abort();
    this.#hangUp();
  }

  #hangUp() {
    clearTimeout(this.#retry);
    this.#retry = 0;
    this.#lastWelcome = this.welcome;
    this.client = null;
    this.announcements.interrupt();
    this.#attempt.abort();
    redraw();
  }

  /** The tab or the network is back: don't sit out the back-off, and don't trust the socket. */
  #wake() {
    if (document.hidden) return;
    if (this.#retry) this.renew();
    else this.client?.wake();
  }

  /** Ends as the client does.
   * @param {Client} client @param {boolean} newcomer @param {AbortSignal} signal */
  async #follow(client, newcomer, signal) {
    if (signal.aborted) return;
    const pushes = client.pushes({ signal });
    socketsWork = true;
    this.client = client;
    this.#failures = 0;
    this.#replaced = null;
    this.identity.wanted = null;
    if (newcomer) this.identity.keep(client.welcome);
    if (client.welcome.name_refused) notify(t("errors.name_refused"));
    for (const early of client.announcements) this.announcements.hear(early);
    this.#welcomed(client.welcome);
    for await (const push of pushes) {
      if (push.type === "announcement") this.announcements.hear(push);
      if (push.type === "connection" && !push.online) this.announcements.interrupt();
      if (push.type === "renamed") this.identity.refresh(client.welcome);
      if (push.type !== "connection") this.#tell(push);
      else if (push.online) this.#welcomed(client.welcome);
      // Another tab may have stored the new token, so it is too soon to say that.
      else if (refused(push.reason, "token_replaced")) this.trouble = new Refusal("offline");
      else this.trouble = asRefusal(push.reason);
      redraw();
    }
  }

  /** @param {Wire.Welcome} welcome */
  #welcomed(welcome) {
    this.identity.refresh(welcome);
    this.trouble = null;
    this.announcements.resume();
    refreshAbout();
    this.#tell(welcome);
    redraw();
  }

  /** @param {Wire.AnyPush | Wire.Welcome} message */
  #tell(message) {
    for (const listener of [...this.#listeners]) {
      try {
        listener(message);
      } catch (error) {
        reportError(error);
      }
    }
  }

  /** @param {Refusal} refusal
   * @param {{token?: string, next_token: string | null}} offered What the first `hello` had. */
  #onFailure(refusal, offered) {
    const { identity } = this;
    const token = this.client?.welcome.token ?? offered.token;
    if (passing(refusal)) return this.#retryAfter(refusal);
    if (refusal.code === "forgotten" && identity.holds(token)) identity.forget();
    if (refusal.code === "token_replaced") this.#replaced = refusal;
    if (["unknown_token", "token_replaced"].includes(refusal.code)) {
      // Only what has just been tried is dropped: another tab may have stored a token that works.
      const tried = identity.saved?.token === token && identity.next === offered.next_token;
      if (tried && !this.client && refusal.code === "unknown_token") identity.dropToken();
      if (!identity.known) return this.#stop(this.#replaced ?? refusal);
    } else if (refusal.code === "bad_request" && token && identity.wanted !== null) {
      identity.wanted = null;
      notify(explain(refusal));
    } else {
      return this.#stop(refusal);
    }
    this.renew();
  }

  /** @param {Refusal} refusal */
  #retryAfter(refusal) {
    this.#hangUp();
    this.#retry = setTimeout(() => this.renew(), retryDelay(this.#failures++, refusal));
    socketsWork ||= refusal.code !== "offline";
    if (socketsWork || this.trouble?.code !== "no_socket") this.trouble = refusal;
    if (!socketsWork) this.#diagnose();
  }

  /** If pages come and sockets don't, "offline" would send people looking in the wrong place. */
  async #diagnose() {
    this.#answered = (await refreshAbout()) ? this.#answered + 1 : 0;
    if (socketsWork || !this.trouble) return;
    this.trouble = new Refusal(
      this.#answered >= FAILURES_TO_BLAME_SOCKETS ? "no_socket" : "offline",
    );
    redraw();
  }

  /** @param {Refusal} refusal */
  #stop(refusal) {
    this.refusal = refusal;
    this.close();
    this.onRefused(refusal);
  }
}
