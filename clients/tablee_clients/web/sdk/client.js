// One player on one server. Its public methods are described in `index.d.ts`.

/** @import { Client as Api, Push, RequestOptions } from "./index.js" */
/** @import { Address } from "./links.js" */
/** @import { Following } from "./following.js" */
/** @import { Invitations } from "./invitations.js" */
import { Disconnected, Refusal, refused } from "./errors.js";
import { atATable, parseAddress, splitLink } from "./links.js";
import { ReconnectingSocket } from "./reconnecting.js";
import { Room } from "./room.js";
import { Socket } from "./socket.js";
import { Stream } from "./stream.js";

const SECRET_BYTES = 20;

const TO_A_TOURNAMENT = "That link leads to a tournament, and not to a room. Use join_tournament.";
/** @type {Record<string, string>} */
const NO_ROOM = {
  replay: "That link leads to a replay, and not to a room.",
  quick: "That link leads to a quick match, and not to a room. Use quick_match.",
  me: "That link leads to a player's profile, and not to a room.",
  leaderboard: "That link leads to the leaderboard, and not to a room.",
  tournament: TO_A_TOURNAMENT,
  standings: TO_A_TOURNAMENT,
  daily: "That link leads to the deal of the day, and not to a room. Use daily.",
};

/** The topics of announcements that withdraw another. @type {Record<string, string>} */
const ENDS = { maintenance_over: "maintenance", unmuted: "muted" };

/** @type {typeof import("./index.js").connect} */
export async function connect(link, name = null, options = {}) {
  const { password = null, next_token = null, signal, socket, retry } = options;
  const address = parseAddress(link);
  const { screen, argument } = address.target;
  const token = options.token ?? (screen === "me" && !name && argument ? argument : null);
  signal?.throwIfAborted();
  const client = new Client(address, password);
  client._connection.nextToken = next_token;
  signal?.addEventListener("abort", () => client.close());
  const who = { name, token, ...(options.program && { program: options.program }) };
  await client._connection.open(who, socket instanceof Socket ? socket : null, retry);
  return client;
}

/** @type {typeof import("./index.js").preconnect} */
export function preconnect(link) {
  return new Socket(parseAddress(link));
}

/** @implements {Api} */
class Client {
  /** @type {Api["announcements"]} */
  announcements = [];
  /** @type {Map<string, Room>} */
  #rooms = new Map();
  /** @type {Following | null} */
  #following = null;
  /** @type {Invitations | null} */
  #invitations = null;
  /** @type {Set<Stream<Push>>} */
  #streams = new Set();
  /** @type {unknown} */
  #error = null;

  /** @param {Address} address @param {string | null} password */
  constructor(address, password) {
    this._connection = new ReconnectingSocket(address, password, {
      receive: (message) => this.#receive(message),
      resume: (socket) => this.#resume(socket),
      setOffline: (reason) => this.#publish({ type: "connection", online: !reason, reason }),
      end: (error) => this.#end(error),
    });
  }

  get welcome() {
    return this._connection.welcome;
  }

  get online() {
    return this._connection.online;
  }

  /** @type {Api["create"]} */
  create(game, options, settings) {
    return this.#enter({ ...settings, type: "create", game, options: options ?? {} });
  }

  /** @type {Api["join"]} */
  async join(given, { watch = false, resume = false, ...options } = {}) {
    let code = given && String(given);
    if (!code || /#|%23/.test(code)) {
      const { screen, argument } = code ? splitLink(code)[1] : this._connection.address.target;
      if (!atATable(screen) || !argument)
        throw new TypeError(NO_ROOM[screen] ?? "Give a room's code, or a link that ends in #CODE.");
      if (!/^[A-Z0-9]{6}$/.test(argument))
        throw new TypeError(`"${argument}" is not a room's code, which has 6 letters and digits.`);
      code = argument;
      watch ||= screen !== "room";
    }
    const type = resume && this.welcome.features?.includes("resume") ? "resume" : "join";
    return this.#enter({ type, room: code, watch }, options);
  }

  /** @type {Api["quick_match"]} */
  async quick_match(game, { bots = false, resume = false, signal } = {}) {
    const own = async () => (await this.request("history", {}, { signal })).rooms;
    const known = new Set((await own()).map(({ room }) => room));
    try {
      for (let tries = 0; ; tries++) {
        const pushes = this.pushes({ signal });
        try {
          await this.request("quick_match", { game, bots, ...(resume && { resume }) }, { signal });
          for await (const push of pushes) {
            if (push.type === "matched" && (resume || push.game === game))
              return await this.join(push.room);
            if (push.type === "connection" && !push.online) break;
          }
        } catch (error) {
          // An older server does not know `resume`.
          if (refused(error, "bad_request") && error.field === "resume") resume = false;
          else if (!refused(error, "unavailable")) throw error;
          await this._connection.pause(tries, error, signal);
        } finally {
          pushes.return();
        }
        // `matched` may have been lost with the connection.
        for (const { room, ...rest } of await own())
          if (rest.game === game && !known.has(room) && !this.#rooms.has(room))
            return await this.join(room);
      }
    } finally {
      if (signal?.aborted)
        await this.request("leave_queue", {}, { retry: () => false }).catch(() => {});
    }
  }

  /** @param {string} game */
  async programs(game) {
    return (await this.request("programs", { game })).programs;
  }

  /** @type {Api["invitations"]} */
  async *invitations(games, { rooms = 8, signal } = {}) {
    const { Invitations } = await import("./invitations.js");
    const accept = (/** @type {string} */ room) => this.#enter({ type: "accept", room });
    this.#invitations ??= new Invitations(this._connection, this.#rooms, accept);
    yield* this.#invitations.take([games].flat(), rooms, signal);
  }

  /** @type {Api["create_tournament"]} */
  async create_tournament(game, stages, options, settings) {
    const request = { ...settings, type: "create_tournament", game, stages, options };
    return (await this.#tournaments()).follow(request);
  }

  /** @type {Api["join_tournament"]} */
  async join_tournament(code, options) {
    return (await this.#tournaments()).join(code, options);
  }

  /** @type {Api["daily"]} */
  daily(game, options) {
    return this.#enter({ type: "daily", game }, options);
  }

  /** @param {string} game */
  daily_results(game) {
    return this.request("daily_results", { game });
  }

  /** @type {Api["lobby"]} */
  lobby(game = null, page = 0) {
    return this.request("lobby", { game, page });
  }

  /** @type {Api["follow_lobby"]} */
  async *follow_lobby(game = null, page = 0, { signal } = {}) {
    const follow = () => this.request("lobby", { game, page, follow: true }, { signal });
    const pushes = this.pushes({ signal });
    try {
      yield await follow();
      for await (const push of pushes) {
        if (push.type === "lobby_changed") yield push;
        if (push.type === "connection" && push.online) yield await follow();
      }
    } catch (error) {
      if (!signal?.aborted) throw error;
    } finally {
      pushes.return();
    }
  }

  /** @param {string} game */
  leaderboard(game) {
    return this.request("leaderboard", { game });
  }

  /** @type {Api["history"]} */
  history(before) {
    return this.request("history", before ? { before } : {});
  }

  /** @type {Api["export"]} */
  async export(options) {
    let page = await this.request("export", {}, options);
    const matches = [...page.matches];
    while (page.next) {
      page = await this.request("export", { before: page.next }, options);
      matches.push(...page.matches);
    }
    return { ...page, re: null, matches };
  }

  next_token() {
    const bytes = [...crypto.getRandomValues(new Uint8Array(SECRET_BYTES))];
    const secret = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
    // It stays the same until it is adopted, since an earlier try may yet be committed.
    return (this._connection.nextToken ??= this.welcome.player + secret);
  }

  /** @type {Api["replace_token"]} */
  async replace_token({ token = this.next_token(), ...options } = {}) {
    this._connection.nextToken = token;
    await this.request("replace_token", { token }, options);
    this._connection.adopt(token);
    return token;
  }

  /** @type {Api["request"]} */
  request(type, fields, options) {
    return this._connection.request({ ...fields, type }, options);
  }

  /** @param {{signal?: AbortSignal}} [options] */
  pushes({ signal } = {}) {
    const stop = () => {
      signal?.removeEventListener("abort", stop);
      this.#streams.delete(stream);
      stream.items.length = 0;
      stream.end();
    };
    /** @type {Stream<Push>} */
    const stream = new Stream(stop);
    this.#streams.add(stream);
    signal?.addEventListener("abort", stop);
    if (signal?.aborted) stop();
    else if (this.#error) stream.end(this.#error);
    return stream;
  }

  wake() {
    this._connection.wake();
  }

  close() {
    this._connection.stop(new Disconnected("This client is closed."));
  }

  /** @param {{type: string, [field: string]: unknown}} request @param {RequestOptions} [options] */
  async #enter(request, options) {
    const joined = await this._connection.request(request, options);
    const room = this.#rooms.get(joined.room);
    if (!room) throw this.#error ?? new Refusal("removed", `You are not in room ${joined.room}.`);
    await room._waitForPushes(options?.signal);
    return room;
  }

  /** Loaded when first needed, so that a page which has no use for it does not wait for it. */
  async #tournaments() {
    const { Following } = await import("./following.js");
    return (this.#following ??= new Following(this._connection, (code) => this.join(code)));
  }

  /** @param {any} message */
  #receive(message) {
    const code = message.room;
    // Done here, since the room's pushes may be read before `#enter` wakes.
    if (message.type === "joined" && !this.#rooms.has(code))
      this.#rooms.set(code, new Room(code, this._connection, () => this.#release(code)));
    if (message.type === "invited") this.#invitations?.add(code);
    if (message.type === "welcome") this.announcements = [];
    if (message.type === "announcement") {
      const ended = ENDS[message.topic];
      const others = this.announcements.filter(({ topic }) => topic !== (ended ?? message.topic));
      this.announcements = ended ? others : [...others, message];
    }
    if (message.type === "renamed")
      this._connection.welcome = { ...this.welcome, name: message.name };
    this.#rooms.get(code)?._receive(message);
    this.#following?.receive(message);
    if (!("re" in message)) this.#publish(message);
  }

  /** @param {string} code */
  #release(code) {
    this.#rooms.delete(code);
    this.#invitations?.changed.notify();
  }

  /** @param {Socket} socket */
  async #resume(socket) {
    for (const room of [...this.#rooms.values()]) {
      if (room._error) continue;
      const refusal = await this._connection.refusalOf(socket, room._resumeRequest());
      // A `leave` whose reply was lost is about to be repeated, and ends the room.
      if (refusal && !(room._leaving && refusal.code === "not_seated"))
        this.#onResumeRefused(room, refusal);
    }
    await this.#following?.resume(socket);
    if (this.#invitations?.offer) await this._connection.refusalOf(socket, this.#invitations.offer);
  }

  /** Say what the `removed` push would have said, had this client been there to hear it.
   * @param {Room} room @param {Refusal} refusal */
  #onResumeRefused(room, refusal) {
    if (refusal.code === "not_seated")
      refusal = new Refusal("removed", `You no longer have a seat in room ${room.code}.`);
    room._end(refusal);
    this.#publish({ type: "removed", room: room.code, reason: refusal.code });
  }

  /** @param {Push} push */
  #publish(push) {
    for (const stream of this.#streams) stream.put(push);
  }

  /** @param {unknown} error */
  #end(error) {
    this.#error = error;
    for (const room of [...this.#rooms.values()]) room._end(error);
    this.#following?.end(error);
    this.#invitations?.end(error);
    for (const stream of this.#streams) stream.end(error);
  }
}
