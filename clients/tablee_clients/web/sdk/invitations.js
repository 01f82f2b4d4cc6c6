// Takes a program's invitations, up to the number of rooms that it plays in at once.

/** @import { ReconnectingSocket } from "./reconnecting.js" */
/** @import { Room } from "./room.js" */
import { Refusal, temporary } from "./errors.js";
import { Notifier } from "./stream.js";

export class Invitations {
  /** The request to repeat on each new socket, while a loop runs. @type {{type: string} | null} */
  offer = null;
  /** To be told whenever a room ends. */
  changed = new Notifier();
  /** Codes, the earliest first. @type {Set<string>} */
  #waiting = new Set();
  /** @type {unknown} */
  #error = null;
  #connection;
  #joined;
  #accept;

  /** @param {ReconnectingSocket} connection @param {Map<string, Room>} joined
   * @param {(code: string) => Promise<Room>} accept */
  constructor(connection, joined, accept) {
    this.#connection = connection;
    this.#joined = joined;
    this.#accept = accept;
  }

  /** @param {string} code */
  add(code) {
    this.#waiting.add(code);
    this.changed.notify();
  }

  /** @param {unknown} error */
  end(error) {
    this.#error = error;
    this.changed.notify();
  }

  /** A later loop ends this one.
   * @param {string[]} games @param {number} rooms @param {AbortSignal} [signal] */
  async *take(games, rooms, signal) {
    const offer = { type: "take_invitations", games, rooms };
    this.offer = offer;
    this.#waiting.clear();
    this.changed.notify();
    let held = [...this.#joined.values()].filter(
      ({ state }) => state.seats?.[state.seat ?? -1]?.invited && games.includes(state.game),
    );
    try {
      await this.#connection.request(offer, { signal });
      yield* held;
      for (let tries = 0; this.offer === offer && !signal?.aborted; ) {
        if (this.#error) throw this.#error;
        held = held.filter((room) => !room._error);
        const [code] = this.#waiting;
        if (!code || held.length >= rooms) {
          await this.changed.wait(signal);
          continue;
        }
        this.#waiting.delete(code);
        if (held.some((room) => room.code === code)) continue;
        const room = await this.#accept(code).catch(refusal);
        if (!(room instanceof Refusal)) {
          held.push(room);
          tries = 0;
          yield room;
        } else if (temporary(room)) {
          // The server answers an offer with the invitations that still stand.
          await this.#connection.pause(tries++, null, signal);
          await this.#connection.request(offer, { signal }).catch(refusal);
        }
      }
    } catch (error) {
      if (!signal?.aborted) throw error;
    } finally {
      if (this.offer === offer) {
        this.offer = null;
        const withdrawal = { ...offer, games: [] };
        await this.#connection.request(withdrawal, { retry: () => false }).catch(() => {});
      }
    }
  }
}

/** @param {unknown} error */
function refusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}
