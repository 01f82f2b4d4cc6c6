/** @import { Connection } from "../connection/connection.js" */
import { Member } from "../connection/member.js";
import { gameOf, infoOf } from "../games/catalog.js";
import { tellApart } from "../games/pieces.js";
import { Timeline } from "../games/timeline.js";
import { speak } from "../page/notices.js";
import { redraw } from "../page/redraw.js";
import { buzz, sound } from "../page/sound.js";
import { t } from "../phrases/language.js";
import { witness } from "./fairness.js";
import { Guests } from "./guests.js";
import { verdict } from "./result.js";
import { Talk } from "./talk.js";

const TICK_MS = 500;

/** This device's stay in one room: all that the room's screens draw from. */
export class Visit {
  timeline = new Timeline(
    () => this.names,
    () => this.#signal(),
  );
  /** The position for which whoever is on turn has said that they hold the device. */
  handedOver = 0;
  /** @type {Wire.Hint | null} */
  hint = null;
  #signalled = 0;
  /** Whether the last `room` push was between matches. */
  #between = false;

  /**
   * @param {Connection} connection @param {string} code
   * @param {"player" | "watcher" | "screen"} role @param {AbortSignal} until
   */
  constructor(connection, code, role, until) {
    this.role = role;
    this.member = new Member(connection, code, role, (push) => this.#hear(push), until);
    this.talk = new Talk(this.member);
    this.guests = new Guests(code, role !== "screen", () => this.#signal(), until);
    const ticker = setInterval(() => this.#counting && redraw(), TICK_MS);
    until.addEventListener("abort", () => {
      clearInterval(ticker);
      this.timeline.clear();
    });
  }

  /** The room's screens are drawn only once it has arrived. */
  get room() {
    return /** @type {Wire.RoomPush} */ (this.member.room);
  }

  get game() {
    return gameOf(this.room.game);
  }

  get info() {
    return infoOf(this.member.connection, this.room.game);
  }

  get names() {
    return tellApart(this.room.seats.map((seat) => seat.name));
  }

  /** Everyone who plays or watches on this device. */
  get members() {
    return [this.member, ...this.guests.members];
  }

  get seated() {
    return this.members.filter((member) => member.seat !== null);
  }

  /** Whether the device may be in other hands than its owner's. It does not go by who is seated
   * just now, since connections come back one by one. */
  get shared() {
    return this.role !== "screen" && this.guests.mayHoldDevice;
  }

  /** The host, if on this device. */
  get host() {
    return this.memberFor(this.room.host);
  }

  /** Whoever on this device is on turn, once the table has caught up. */
  get mover() {
    const { shown, busy } = this.timeline;
    if (busy) return undefined;
    return this.members.find(({ update }) => update?.legal.length && update.seq === shown?.seq);
  }

  /** Whether a clock, or the wait for someone who is away, is counting down between pushes. */
  get #counting() {
    const { room } = this.member;
    if (room?.status === "playing" && room.turn_seconds !== null) return true;
    return room?.seats.some((seat) => seat.stand_in_ms || seat.claim_ms);
  }

  /** @param {number} ms A delay from the latest `room` push. */
  secondsLeft(ms) {
    return Math.ceil((this.member.heardAt.room + ms - performance.now()) / 1000);
  }

  /** Whoever is on turn has said that they hold the device. @param {number} seq */
  handOver(seq) {
    this.handedOver = seq;
    this.guests.forgetDropped();
    redraw();
  }

  /** @param {string | null} player */
  memberFor(player) {
    return this.members.find((member) => member.connection.player === player);
  }

  /** @param {string | null} player */
  nameOf(player) {
    return this.names[this.room.seats.findIndex((seat) => seat.player === player)];
  }

  /** @param {Wire.AnyPush} push */
  #hear(push) {
    if (push.type === "update") this.timeline.add(push);
    if (push.type === "room") {
      if (push.status === "waiting" || push.match !== this.timeline.shown?.match)
        this.timeline.clear();
      // A match that starts under our eyes has no guest who dropped out of it.
      if (this.#between) this.guests.forgetDropped();
      this.#between = push.status !== "playing";
      witness(push);
    }
    this.talk.hear(push);
  }

  #signal() {
    const { shown, busy } = this.timeline;
    const seat = this.mover?.seat ?? null;
    if (busy || !shown || shown.seq === this.#signalled || (seat === null && !shown.result)) return;
    this.#signalled = shown.seq;
    if (seat !== null) {
      speak(this.shared ? t.table.turnOf(this.names[seat]) : t.table.yourTurn);
      sound("turn");
      buzz();
    } else if (shown.result && shown.events.length) {
      speak(verdict(shown.result, this.names));
      sound("fanfare");
    }
  }
}
