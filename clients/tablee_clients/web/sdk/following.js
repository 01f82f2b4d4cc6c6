// The tournaments that one client follows: joining them, and resuming them.

/** @import { Client, Protocol, RequestOptions, Room } from "./index.js" */
/** @import { ReconnectingSocket } from "./reconnecting.js" */
/** @import { Socket } from "./socket.js" */
import { Refusal } from "./errors.js";
import { atATournament, splitLink } from "./links.js";
import { Tournament } from "./tournament.js";

/** The server sends a connection the pushes of only so many: those that it joined last. */
const FOLLOWED = 10;

/** @param {string} code */
function noLongerFollowed(code) {
  const message = `A client follows its latest ${FOLLOWED} tournaments. Join ${code} again.`;
  return new Refusal("not_joined", message);
}

export class Following {
  /** @type {Map<string, Tournament>} */
  #tournaments = new Map();
  /** @type {unknown} */
  #error = null;
  #connection;
  #joinRoom;

  /** @param {ReconnectingSocket} connection @param {(code: string) => Promise<Room>} joinRoom */
  constructor(connection, joinRoom) {
    this.#connection = connection;
    this.#joinRoom = joinRoom;
  }

  /** @type {Client["join_tournament"]} */
  join(given, { watch = false, resume = false, ...options } = {}) {
    let code = given && String(given);
    if (!code || /#|%23/.test(code)) {
      const { screen, argument } = code ? splitLink(code)[1] : this.#connection.address.target;
      if (!atATournament(screen) || !argument)
        throw new TypeError("Give a tournament's code, or a link that ends in #tournament/CODE.");
      if (!/^[A-Z0-9]{6}$/.test(argument))
        throw new TypeError(
          `"${argument}" is not a tournament's code, which has 6 letters and digits.`,
        );
      code = argument;
      watch ||= screen === "standings";
    }
    return this.follow({ type: "join_tournament", tournament: code, watch, resume }, options);
  }

  /** @param {{type: string, watch?: boolean, [field: string]: unknown}} request
   * @param {RequestOptions} [options] */
  async follow(request, options) {
    const { tournament: code } = await this.#connection.request(request, options);
    const tournament = this.#tournaments.get(code);
    if (!tournament) throw this.#error ?? noLongerFollowed(code);
    await tournament._waitForPush(!!request.watch, options?.signal);
    return tournament;
  }

  /** @param {Protocol.AnyPush | Protocol.AnyReply} message */
  receive(message) {
    // Done here, since the push may be read before `follow` wakes.
    if (message.type === "tournament_joined") this.#onJoined(message.tournament);
    if (message.type === "tournament") this.#tournaments.get(message.tournament)?._onState(message);
  }

  /** @param {Socket} socket */
  async resume(socket) {
    for (const tournament of [...this.#tournaments.values()]) {
      const request = tournament._resumeRequest();
      if (!request || !(await this.#connection.refusalOf(socket, request))) continue;
      // Someone who was removed meanwhile can still watch, and so learns of it.
      const watching = { ...request, watch: true };
      const refusal = await this.#connection.refusalOf(socket, watching);
      if (refusal) tournament._end(refusal);
    }
  }

  /** @param {unknown} error */
  end(error) {
    this.#error = error;
    for (const tournament of [...this.#tournaments.values()]) tournament._end(error);
  }

  /** @param {string} code */
  #onJoined(code) {
    const followed = this.#tournaments;
    const release = () => followed.delete(code);
    const tournament =
      followed.get(code) ?? new Tournament(code, this.#connection, this.#joinRoom, release);
    // It goes last in the order, as it does on the server.
    release();
    followed.set(code, tournament);
    tournament._onJoined();
    const [oldest] = followed.values();
    if (followed.size > FOLLOWED) oldest._end(noLongerFollowed(oldest.code));
  }
}
