/** @import { Fields, ReplyTo, RequestType } from "../../../sdk/index.js" */
/** @import { Session } from "../../session/session.js" */
import { Refusal } from "../../../sdk/errors.js";
import { loadGame } from "../../games/catalog.js";
import { infoOf } from "../../games/presentation.js";
import { explain, t } from "../../i18n/language.js";
import { forgetEntry, noteEntry } from "../../platform/entry.js";
import { noteInHistory } from "../../platform/navigation.js";
import { asRefusal } from "../../session/session.js";
import { tellApart } from "../../table/names.js";
import { notify } from "../../ui/notices.js";

/** What the organiser is told, where the usual phrase is about a table. */
const OWN_WORDS = ["too_few_players", "room_full", "wrong_status", "not_host", "barred"];

/** This device's stay in one tournament: all that its screens draw from. */
export class TournamentModel {
  /** @type {Wire.TournamentPush | null} */
  latest = null;
  /** The standings' names, with namesakes told apart. @type {Map<string, string>} */
  names = new Map();
  /** When its status last changed, by `performance.now`. */
  statusSince = 0;
  /** Why it can't be followed. @type {Refusal | null} */
  refusal = null;
  /** Whether the next push may enter someone who has never been in it. */
  #invited;
  #heardAt = 0;
  #until;

  /**
   * @param {Session} session @param {string} code
   * @param {"player" | "follower" | "watcher"} role Only a player is entered by coming. A follower
   * is a player who is on another screen, and a watcher is given no table.
   * @param {(model: TournamentModel) => void} onChange @param {AbortSignal} until
   */
  constructor(session, code, role, onChange, until) {
    this.session = session;
    this.code = code;
    this.role = role;
    // Whoever comes back from one of its rooms has not just followed its link.
    this.#invited = role === "player" && !history.state?.withdrew && !history.state?.left;
    this.#until = until;
    session.listen((message) => {
      if (message.type === "welcome") this.#follow();
      if (message.type !== "tournament" || message.tournament !== code) return;
      this.#hear(message);
      onChange(this);
    }, until);
  }

  /** The screens are drawn only once it has arrived. */
  get tournament() {
    return /** @type {Wire.TournamentPush} */ (this.latest);
  }

  get info() {
    return infoOf(this.session, this.tournament.game);
  }

  get title() {
    return this.tournament.title ?? t("tournament.untitled", { game: this.info.title });
  }

  get organises() {
    return this.tournament.organiser === this.session.player;
  }

  /** Your line of the standings, if any. */
  get own() {
    return this.tournament.standings.find(({ player }) => player === this.session.player);
  }

  /** Your room, while it has matches to play. */
  get table() {
    const { status, state, room, tables } = this.tournament;
    const over = tables.some((table) => table.room === room && table.finished);
    return this.role !== "watcher" && status === "playing" && state === "entered" && !over
      ? room
      : null;
  }

  /** Until the stage closes or the next starts by itself; null if neither will. */
  get secondsLeft() {
    const { next_ms } = this.tournament;
    if (next_ms === null) return null;
    return Math.max(0, Math.ceil((this.#heardAt + next_ms - performance.now()) / 1000));
  }

  /**
   * @template {RequestType} T
   * @param {T} type @param {Omit<Fields<T>, "tournament">} fields @returns {Promise<ReplyTo<T>>}
   */
  async ask(type, fields) {
    try {
      return await this.session.request(
        type,
        /** @type {any} */ ({ ...fields, tournament: this.code }),
      );
    } catch (error) {
      const { code } = asRefusal(error);
      throw OWN_WORDS.includes(code)
        ? new Refusal("refused", t(`tournament.errors.${code}`))
        : error;
    }
  }

  /** Also the way back for someone who has left or is absent. */
  enter() {
    return this.ask("join_tournament", {});
  }

  /** The standings stay on show. */
  async leave() {
    await this.ask("leave_tournament", {});
    // The server forgets someone who has not played, and a reload must not enter them again.
    noteInHistory({ withdrew: true });
    await this.#follow();
  }

  /** It enters nobody: neither a reload nor a lost network may enter an organiser who does not
   * play, or say for someone who has gone that they are back. */
  async #follow() {
    let refusal = await this.#join(this.role === "watcher" ? { watch: true } : { resume: true });
    // With no place left to watch from, there may still be one to play in.
    if (refusal?.code === "room_full" && this.#invited) refusal = await this.#join({});
    if (refusal?.code === "room_full") refusal = new Refusal("refused", t("tournament.crowded"));
    this.refusal = refusal?.field === "tournament" ? new Refusal("no_such_tournament") : refusal;
    if (this.refusal?.code === "no_such_tournament") forgetEntry(this.code);
  }

  /** @param {Omit<Fields<"join_tournament">, "tournament">} how
   * @returns {Promise<Refusal | null>} Null if it is tried again. */
  async #join(how) {
    const reply = await this.session
      .request("join_tournament", { tournament: this.code, ...how }, { signal: this.#until })
      .catch(asRefusal);
    return reply instanceof Refusal && reply.code !== "offline" ? reply : null;
  }

  /** @param {Wire.TournamentPush} push */
  #hear(push) {
    this.#heardAt = performance.now();
    if (push.status !== this.latest?.status) this.statusSince = this.#heardAt;
    this.latest = push;
    // By id, so that namesakes keep their numbers when their ranks change.
    const people = [...push.standings].sort((a, b) => (a.player < b.player ? -1 : 1));
    const names = tellApart(people.map(({ name }) => name));
    this.names = new Map(people.map(({ player }, index) => [player, names[index]]));
    loadGame(push.game);
    if (this.role !== "watcher") noteEntry(push, this.role === "player");
    const newcomer = this.#invited && push.state === null && !this.organises;
    this.#invited = false;
    if (newcomer && push.status !== "finished") this.#enterByLink();
  }

  async #enterByLink() {
    const refusal = await this.#join({});
    if (!refusal) return;
    const full = refusal.code === "room_full";
    notify(full ? t("tournament.errors.room_full") : explain(refusal), { lasting: true });
  }
}
