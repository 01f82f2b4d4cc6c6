/** @import { Session } from "../../session/session.js" */
/** @import { FullGame } from "../../table/board.js" */
import { gameOf, loadGame } from "../../games/catalog.js";
import { infoOf } from "../../games/presentation.js";
import { t } from "../../i18n/language.js";
import { noteInHistory } from "../../platform/navigation.js";
import { redraw } from "../../platform/redraw.js";
import { buzz, sound } from "../../platform/sound.js";
import { Member } from "../../session/member.js";
import { QrCode } from "../../session/qr-code.js";
import { asRefusal } from "../../session/session.js";
import { turnOf } from "../../table/board.js";
import { witness } from "../../table/fairness.js";
import { tellApart } from "../../table/names.js";
import { verdict } from "../../table/podium.js";
import { Timeline } from "../../table/timeline.js";
import { notify, speak } from "../../ui/notices.js";
import { wayBack } from "../entering.js";
import { Chat } from "./chat.js";
import { claimEnded, Guests } from "./guests.js";
import { LastMatch } from "./last-match.js";
import { OptionsEditor } from "./options.js";
import { Programs } from "./programs.js";

const TICK_MS = 500;
/** How long a schedule's last result is shown, to whoever saw it come and to whoever comes late. */
const LAST_RESULT_MS = { seen: 6000, found: 1500 };

/** This device's stay in one room: all that the room's screens draw from. */
export class RoomModel {
  timeline = new Timeline(
    () => this.names,
    loadGame,
    () => this.#signal(),
  );
  options = new OptionsEditor();
  /** Who has said that they hold the device, and for which position. */
  #holder = "";
  /** @type {Wire.Hint | null} */
  hint = null;
  /** The board's move that is half made, and the position that it is for. */
  draft = { position: "", parts: {} };
  /** The players whose vote to give up this device has answered with "play on". */
  declinedVote = "";
  /** As of the last `room` push. @type {{match_id: string | null, players: string[]} | null} */
  #holders = null;
  #signalled = 0;
  /** Whether the last `room` push was between matches. */
  #between = false;
  /** Called once the last of a schedule's matches has been seen to end. */
  onOver = () => {};
  #overTimer = 0;

  /**
   * @param {Session} session @param {string} code
   * @param {"player" | "returning" | "watcher" | "screen"} role @param {AbortSignal} until
   */
  constructor(session, code, role, until) {
    this.role = role;
    this.lastMatch = new LastMatch(this, until);
    this.programs = new Programs(this, until);
    this.qrCode = new QrCode(session, code, until);
    this.member = new Member(session, code, role, (push) => this.#hear(push), until);
    this.chat = new Chat(this.member, until);
    this.guests = new Guests(code, role !== "screen", () => this.#signal(), until);
    // A phone that has slept may wake in other hands.
    addEventListener("visibilitychange", () => this.#veil(), { signal: until });
    const ticker = setInterval(() => this.#counting && redraw(), TICK_MS);
    until.addEventListener("abort", () => {
      clearInterval(ticker);
      clearTimeout(this.#overTimer);
      this.timeline.clear();
    });
  }

  /** The room's screens are drawn only once it has arrived. */
  get room() {
    return /** @type {Wire.RoomPush} */ (this.member.room);
  }

  /** It is loaded by the time that a position is shown. */
  get game() {
    return /** @type {FullGame} */ (gameOf(this.room.game));
  }

  get info() {
    return infoOf(this.member.session, this.room.game);
  }

  /** All the seats but those that are vacant. */
  get occupied() {
    return this.room.seats.filter(({ state }) => state !== "vacant");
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

  /** Whether a clock, the next deal or the wait for someone who is away is counting down between pushes. */
  get #counting() {
    const { room } = this.member;
    if (room?.status === "playing" && room.turn_seconds !== null) return true;
    return room?.schedule?.next_ms || room?.seats.some((seat) => seat.stand_in_ms || seat.claim_ms);
  }

  /** Whoever on this device may do it now. @param {string} what @param {string | null} [player] */
  whoMay(what, player = null) {
    return this.members.find((member) => member.may(what, player));
  }

  /** Whoever on this device answers this player's claim. Unless it is the host's, a device leaves
   * its own claims to the other players who are there. @param {string} player */
  judgeOf(player) {
    const judge = this.whoMay("grant", player);
    const others = this.room.seats.some(
      (seat) =>
        !seat.bot &&
        (!seat.program || seat.player === this.room.host) &&
        seat.connected &&
        seat.state !== "left" &&
        !this.memberFor(seat.player),
    );
    return this.memberFor(player) && judge !== this.host && others ? undefined : judge;
  }

  /** Whether someone who is alone with bots is waiting for them. */
  get maySkip() {
    return this.member.may("skip") && this.member.seat !== null && !this.mover;
  }

  skip() {
    this.timeline.skip();
    // If this is lost, the bots only keep their pace.
    this.member.ask("skip", {}).catch(asRefusal);
  }

  /** Whether whoever is on turn has said that they hold the device. */
  get handedOver() {
    return this.#holder === this.#turn;
  }

  handOver() {
    this.#holder = this.#turn ?? "";
    this.guests.forgetDropped();
    redraw();
  }

  #veil() {
    this.#holder = "";
    redraw();
  }

  get #turn() {
    const { mover } = this;
    return mover && `${mover.session.player} ${mover.update?.seq}`;
  }

  /** @param {string | null} player */
  memberFor(player) {
    return this.members.find((member) => member.session.player === player);
  }

  /** @param {string | null} player */
  nameOf(player) {
    return this.names[this.room.seats.findIndex((seat) => seat.player === player)];
  }

  /** @param {Wire.AnyPush} push */
  #hear(push) {
    if (push.type === "update") this.timeline.add(push);
    if (push.type === "room") {
      if (push.status === "waiting" || push.match !== this.member.update?.match)
        this.timeline.clear();
      // A match that starts under our eyes has no guest who dropped out of it.
      if (this.#between) this.guests.forgetDropped();
      this.#between = push.status !== "playing";
      if (!push.seats.some((seat) => seat.gives_up)) this.declinedVote = "";
      this.timeline.brisk =
        push.pace === "fast" && push.seats.some(({ bot, stand_in }) => bot || stand_in);
      this.options.hear(push);
      this.programs.hear(push);
      witness(push);
      this.#noteSeat(push);
      if (!this.#holders && (this.role === "player" || this.role === "returning"))
        this.guests.returnWithOwner();
      this.#noteHandOvers(push);
      loadGame(push.game);
      if (push.schedule && !history.state?.back)
        noteInHistory({ back: wayBack(push.schedule, push.seat !== null) });
      if (this.#between && !push.schedule) this.qrCode.load();
      if (push.last) {
        // A schedule's records may be held back.
        if (!push.schedule) this.lastMatch.hear(push.last);
        this.#signal();
      }
    }
    if (push.type === "claim_ended" && push.outcome !== "granted") notify(claimEnded(push));
    this.chat.hear(push);
  }

  /** @param {Wire.RoomPush} room */
  #noteSeat({ seat, status }) {
    if (
      history.state?.seated &&
      seat === null &&
      status === "playing" &&
      !this.member.may("reclaim")
    )
      notify(t("prompts.takenBack"), { lasting: true });
    noteInHistory({ seated: seat !== null });
  }

  /** Everyone is told of a seat that changes hands. Its guests' claims need no second yes from the
   * device that made them. @param {Wire.RoomPush} room */
  #noteHandOvers({ status, match_id, seats, claims }) {
    const before = this.#holders ?? { match_id: null, players: [] };
    this.#holders = { match_id, players: seats.map(({ player }) => player) };
    seats.forEach(({ player }, seat) => {
      const changed =
        status === "playing" && before.match_id === match_id && before.players[seat] !== player;
      if (changed && !this.memberFor(player) && !this.memberFor(before.players[seat]))
        notify(t("prompts.handedOver", { name: this.names[seat] }));
    });
    for (const { player } of claims) {
      const guest = this.guests.members.some(({ session }) => session.player === player);
      if (guest) this.judgeOf(player)?.ask("grant", { player }).catch(asRefusal);
    }
  }

  #signal() {
    const { shown, busy } = this.timeline;
    const seat = this.mover?.seat ?? null;
    const last = shown?.result && this.room.last;
    if (!busy && last && this.room.schedule?.finished)
      this.#overTimer ||= setTimeout(
        () => this.onOver(),
        LAST_RESULT_MS[shown.events.length ? "seen" : "found"],
      );
    if (busy || !shown || shown.seq === this.#signalled || (seat === null && !last)) return;
    this.#signalled = shown.seq;
    if (seat !== null) {
      speak(this.shared ? turnOf(this.names[seat]) : t("table.yourTurn"));
      sound("turn");
      buzz();
    } else if (last && shown.events.length) {
      speak(verdict(last));
      sound("fanfare");
    }
  }
}
