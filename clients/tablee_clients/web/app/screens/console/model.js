// All that the console draws from, kept fresh while it is looked at.

/** @import { Child } from "../../ui/dom.js" */
import { closerOfCurrent } from "../../ui/dialog.js";
import { notify } from "../../ui/notices.js";
import { AdminConnection } from "./connection.js";
import { explainToOperator } from "./words.js";

const TICK_MS = 5000;
/** The lists that go through a whole table of the database are asked for once in so many ticks. */
const TICKS_FOR_ALL = 6;
const LIVE = ["online", "queues"];
const HOUR_MS = 3_600_000;
const PAGE = 50;
/** Each has its chat. @type {Record<string, number>} */
const SHORT_PAGES = { reports: 20, closed: 5 };
const MOST_LISTED = 500;

/** One that is `optional` may have been done by another operator.
 * @typedef {{kind: string, [field: string]: unknown}} Command */
/**
 * @typedef {object} Tab
 * @property {string} name
 * @property {string} picture
 * @property {(model: ConsoleModel) => Record<string, Command | null>} lists By their keys.
 * @property {(model: ConsoleModel) => Child} draw
 */
/** @typedef {{at: number} & Record<string, number | null>} Sample */
/**
 * @typedef {object} Node
 * @property {string} id Empty for a server that is alone.
 * @property {boolean} answered If not, it has nothing more.
 * @property {string} version
 * @property {number} started
 * @property {Record<string, string>} faults
 * @property {number} players
 * @property {number} rooms
 * @property {number} playing
 * @property {Sample[]} samples
 */
/**
 * @typedef {object} Status
 * @property {number} date
 * @property {Node[]} nodes
 * @property {Record<string, string>} games Their titles, by id.
 * @property {number | null} open_reports
 * @property {{message: string | null} | null} maintenance
 * @property {{text: string, until: number} | null} announcement
 */

export class ConsoleModel {
  connection = new AdminConnection();
  /** @type {Status | null} */
  status = null;
  /** The last hour of each node, even of one that has gone. @type {Map<string, Sample[]>} */
  samples = new Map();
  /** The latest answers, by the keys of the tabs' `lists`. @type {Record<string, any>} */
  lists = {};
  /** Whom the operator looks for. */
  search = "";
  /** @type {Record<string, number>} */
  #limits = {};
  /** @type {Tab | null} */
  #tab = null;
  #refreshing = 0;
  /** @type {Map<string, number>} */
  #lastSeen = new Map();

  constructor() {
    let ticks = 0;
    const tick = () =>
      document.hidden || this.#refreshing || this.refresh(++ticks % TICKS_FOR_ALL > 0);
    setInterval(tick, TICK_MS);
    addEventListener("visibilitychange", () => document.hidden || this.refresh());
    this.connection.onOnline = () => this.refresh();
  }

  get degraded() {
    return this.status?.nodes.some((node) => !node.answered || Object.keys(node.faults).length);
  }

  /** The nodes that were seen in the last hour and are gone, each with when it was last seen. */
  get goneNodes() {
    const present = this.status?.nodes.map(({ id }) => id) ?? [];
    return [...this.#lastSeen].filter(
      ([id, at]) => !present.includes(id) && at > (this.status?.date ?? 0) - HOUR_MS,
    );
  }

  /** @param {string} game Its id. */
  titleOf(game) {
    return this.status?.games[game] ?? game;
  }

  /** @param {Tab} tab */
  show(tab) {
    this.#tab = tab;
    this.refresh();
  }

  lock() {
    this.connection.close();
    [this.status, this.lists] = [null, {}];
  }

  /** @param {string} key */
  limitOf(key) {
    return this.#limits[key] ?? SHORT_PAGES[key] ?? PAGE;
  }

  /** Null if the list is whole, or as long as it can be. @param {string} key @param {number} shown */
  more(key, shown) {
    if (shown < this.limitOf(key) || shown >= MOST_LISTED) return null;
    return () => {
      this.#limits[key] = Math.min(MOST_LISTED, 4 * shown);
      return this.refresh();
    };
  }

  /** Rejected with a `Refusal`, which leaves any dialog open.
   * @param {string} done What is said once they are. @param {Command[]} commands */
  async order(done, ...commands) {
    const close = closerOfCurrent();
    try {
      for (const { optional, ...command } of commands)
        await this.connection.ask(command).catch((refusal) => {
          if (!optional || refusal.code !== "bad_request") throw refusal;
        });
    } finally {
      this.refresh();
    }
    close();
    notify(done);
  }

  async refresh(liveOnly = false) {
    if (!this.connection.online) return;
    this.#refreshing++;
    try {
      // The lists go first, since a node that is silent keeps the status waiting.
      const lists = Object.entries(this.#tab?.lists(this) ?? {}).map(async ([key, command]) => {
        if (!command || (liveOnly && !LIVE.includes(key))) return;
        this.lists[key] = await this.connection.ask({ ...command, limit: this.limitOf(key) });
      });
      await Promise.all([...lists, this.#askStatus()]);
    } catch (error) {
      if (this.connection.online && !liveOnly)
        notify(explainToOperator(/** @type {any} */ (error)));
    } finally {
      this.#refreshing--;
    }
  }

  async #askStatus() {
    const latest = this.status?.nodes.map(({ id }) => this.samples.get(id)?.at(-1)?.at ?? 0);
    /** @type {Status} */
    const status = await this.connection.ask({
      kind: "status",
      since: Math.min(...(latest ?? [0])),
    });
    if (this.status && this.status.open_reports !== status.open_reports) this.refresh();
    this.status = status;
    for (const { id, samples = [] } of status.nodes) {
      this.#lastSeen.set(id, status.date);
      const known = this.samples.get(id) ?? [];
      const newer = samples.filter(({ at }) => at > (known.at(-1)?.at ?? 0));
      this.samples.set(
        id,
        [...known, ...newer].filter(({ at }) => at > status.date - HOUR_MS),
      );
    }
  }
}
