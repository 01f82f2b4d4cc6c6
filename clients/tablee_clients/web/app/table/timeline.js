/** @import { Stage } from "./api.js" */
/** @import { FullGame } from "./board.js" */
import { t } from "../i18n/language.js";
import { redraw } from "../platform/redraw.js";
import { sound } from "../platform/sound.js";
import { animate, fly, motionless, pause } from "../ui/motion.js";
import { speak } from "../ui/notices.js";

const READING_MS = 650;
const LAST_LOOK_MS = 1400;
const PROCLAIMED_MS = { good: 1100, bad: 1100, grand: 2400 };
/** Past this many positions behind the table, jump rather than act them out. */
const LONGEST_LAG = 12;
const SHORT_CLOCK_MS = 15_000;

/**
 * @typedef {Pick<Wire.Update, "game" | "seq" | "turn" | "view" | "events">
 *   & Partial<Wire.Update>} Position
 */

/** Shows positions one after the other, each once its events have been acted out and told. */
export class Timeline {
  /** @type {Position | null} */
  shown = null;
  /** The position that ended the last match, with its words.
   * @type {{position: Position, story: () => string[]} | null} */
  ending = null;
  /** For a table whose bots are fast. */
  brisk = false;
  /** @type {{text: string, mood: string} | null} */
  proclamation = null;
  /** Until all that has arrived is on show. */
  busy = false;
  /** @type {Position[]} */ #queue = [];
  /** Said when they are drawn, since the language can change. @type {(() => string)[]} */
  #lines = [];
  /** Until the next position in which this device may move. */
  #skipping = false;
  /** Each ends a wait that is under way. @type {Set<() => void>} */
  #waits = new Set();
  /** Raised to abandon what is being acted out. */
  #run = 0;
  #names;
  #loadGame;
  #settled;

  /** @param {() => string[]} names @param {(id: string) => Promise<FullGame>} loadGame
   * @param {() => void} [settled] Called on catching up. */
  constructor(names, loadGame, settled = () => {}) {
    this.#loadGame = loadGame;
    this.#names = names;
    this.#settled = settled;
  }

  /** The latest turn in words and nothing older, unless turns were skipped. */
  get story() {
    return this.#lines.map((line) => line());
  }

  skip() {
    this.#skipping = true;
    for (const end of this.#waits) end();
  }

  /** @param {Position} position */
  add(position) {
    this.#queue.push(position);
    if (!this.busy) this.#play();
  }

  clear() {
    this.#run++;
    this.#queue = [];
    this.shown = this.proclamation = null;
    this.#lines = [];
    this.busy = this.#skipping = false;
  }

  async #play() {
    const run = this.#run;
    this.busy = true;
    for (let next; (next = this.#queue.shift()); ) {
      const acted = this.shown?.seq === next.seq - 1 && next.events.length > 0;
      if (this.shown?.seq !== next.seq) await this.#tell(next, acted, run);
      if (run !== this.#run) return;
      this.shown = next;
      if (next.legal?.length || next.result) this.#skipping = false;
      const lines = this.#lines;
      if (next.result) this.ending = { position: next, story: () => lines.map((line) => line()) };
      redraw();
      const ms = this.#paced(next.result ? LAST_LOOK_MS : this.#queue.length && READING_MS);
      if (acted) await this.#unlessSkipped(pause(ms));
      if (run !== this.#run) return;
    }
    this.busy = false;
    this.#settled();
    redraw();
  }

  /** @param {Position} next @param {boolean} acted @param {number} run */
  async #tell(next, acted, run) {
    const game = await this.#loadGame(next.game);
    if (run !== this.#run) return;
    // What was skipped stays to be read: in a memory game, every card that is drawn matters.
    const lines = this.#skipping && this.shown?.by === "bot" ? [...this.#lines] : [];
    const names = this.#names();
    const name = names[this.shown?.turn ?? -1];
    if (acted && name && (next.by === "clock" || next.by === "stand_in")) {
      const line = () => t(`table.by.${next.by}`, { name });
      lines.push(line);
      speak(line());
    }
    if (!acted) this.#lines = lines;
    for (const event of next.events) {
      if (acted) await game.perform(event, this.#stage(next, run));
      if (run !== this.#run) return;
      const line = () => game.narrate(event, names) ?? "";
      if (!line()) continue;
      lines.push(line);
      this.#lines = lines;
      speak(line());
      redraw();
    }
  }

  /** @param {Promise<void>} wait @returns {Promise<void>} */
  #unlessSkipped(wait) {
    return new Promise((resolve) => {
      const end = () => resolve(void this.#waits.delete(end));
      this.#waits.add(end);
      wait.finally(end);
    });
  }

  /** @param {Position} next @param {number} run @returns {Stage} */
  #stage(next, run) {
    const live = () => run === this.#run;
    const paced = (/** @type {number} */ ms) => (live() ? this.#paced(ms) : 0);
    // Five phones in one room should not all chime for one player's move.
    const audible = !document.hidden && (next.seat ?? this.shown?.turn) === this.shown?.turn;
    return {
      view: this.shown?.view,
      next: next.view,
      show: (changes) => {
        if (live() && this.shown)
          this.shown = { ...this.shown, view: { ...this.shown.view, ...changes } };
        redraw();
      },
      fly: (thing, from, to, ms) => this.#unlessSkipped(fly(thing, from, to, paced(ms))),
      animate: (spot, frames, ms, easing) =>
        this.#unlessSkipped(animate(spot, frames, paced(ms), easing)),
      pause: (ms) => this.#unlessSkipped(pause(paced(ms))),
      sound: (tune) => void (live() && audible && sound(tune)),
      proclaim: (text, mood) => {
        if (!live()) return;
        const proclamation = (this.proclamation = { text, mood });
        redraw();
        setTimeout(() => {
          if (this.proclamation === proclamation) this.proclamation = null;
          redraw();
        }, PROCLAIMED_MS[mood]);
      },
    };
  }

  /** @param {number} ms */
  #paced(ms) {
    const lag = this.#queue.length;
    if (this.#skipping || motionless() || lag > LONGEST_LAG) return 0;
    const latest = this.#queue.at(-1) ?? this.shown;
    const hurry = this.brisk || (latest?.clock_ms ?? Infinity) < SHORT_CLOCK_MS ? 2.5 : 1;
    return ms / hurry / (1 + lag / 4);
  }
}
