/** @import { Fields, ReplyTo, RequestType } from "../../../sdk/index.js" */
/** @import { Session } from "../../session/session.js" */
import { Refusal } from "../../../sdk/errors.js";
import { loadGame } from "../../games/catalog.js";
import { infoOf } from "../../games/presentation.js";
import { explain, t } from "../../i18n/language.js";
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
  /** Whether this connection has asked to be given its tables. */
  #playing = false;
  #heardAt = 0;
  #until;

  /**
   * @param {Session} session @param {string} code
   * @param {"player" | "watcher"} role A watcher is entered in nothing, and is given no table.
   * @param {(model: TournamentModel) => void} onChange @param {AbortSignal} until
   */
  constructor(session, code, role, onChange, until) {
    this.session = session;
    this.code = code;
    this.role = role;
    this.#invited = role === "player" && !history.state?.withdrew;
    this.#until = until;
    session.listen((message) => {
      if (message.type === "welcome") this.#watch();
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
    return this.role === "player" && status === "playing" && state === "entered" && !over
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
  async enter() {
    await this.ask("join_tournament", {});
    this.#playing = true;
  }

  /** The standings stay on show. */
  async leave() {
    await this.ask("leave_tournament", {});
    // The server forgets someone who has not played, and a reload must not enter them again.
    noteInHistory({ withdrew: true });
    await this.#watch();
  }

  /** Each connection watches first: neither a reload nor a lost network may enter an organiser
   * who does not play, or say for someone who has gone that they are back. */
  async #watch() {
    this.#playing = false;
    let refusal = await this.#join(true);
    // With no place left to watch from, there may still be one to play in.
    if (refusal?.code === "room_full" && this.#invited) refusal = await this.#join(false);
    if (refusal?.code === "room_full") refusal = new Refusal("refused", t("tournament.crowded"));
    this.refusal = refusal?.field === "tournament" ? new Refusal("no_such_tournament") : refusal;
  }

  /** @param {boolean} watch @returns {Promise<Refusal | null>} Null if it is tried again. */
  async #join(watch) {
    const reply = await this.session
      .request("join_tournament", { tournament: this.code, watch }, { signal: this.#until })
      .catch(asRefusal);
    return reply instanceof Refusal && reply.code !== "offline" ? reply : null;
  }

  /** @param {Wire.TournamentPush} push */
  #hear(push) {
    this.#heardAt = performance.now();
    if (push.status !== this.latest?.status) this.statusSince = this.#heardAt;
    this.latest = push;
    const names = tellApart(push.standings.map(({ name }) => name));
    this.names = new Map(push.standings.map(({ player }, index) => [player, names[index]]));
    loadGame(push.game);
    const newcomer = this.#invited && push.state === null && !this.organises;
    this.#invited = false;
    if (this.role === "watcher" || this.#playing || push.status === "finished") return;
    if (newcomer || push.state === "entered") this.#play();
  }

  async #play() {
    this.#playing = true;
    const refusal = await this.#join(false);
    if (!refusal) return;
    const full = refusal.code === "room_full";
    notify(full ? t("tournament.errors.room_full") : explain(refusal), { lasting: true });
  }
}
