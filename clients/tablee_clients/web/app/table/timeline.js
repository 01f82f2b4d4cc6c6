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
  /** The latest turn in words, and nothing older. @type {string[]} */
  story = [];
  /** @type {{text: string, mood: string} | null} */
  proclamation = null;
  /** Until all that has arrived is on show. */
  busy = false;
  /** @type {Position[]} */
  #queue = [];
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

  /** @param {Position} position */
  add(position) {
    this.#queue.push(position);
    if (!this.busy) this.#play();
  }

  clear() {
    this.#run++;
    this.#queue = [];
    this.shown = this.proclamation = null;
    this.story = [];
    this.busy = false;
  }

  async #play() {
    const run = this.#run;
    this.busy = true;
    for (let next; (next = this.#queue.shift()); ) {
      const acted = this.shown?.seq === next.seq - 1 && next.events.length > 0;
      if (this.shown?.seq !== next.seq) await this.#tell(next, acted, run);
      if (run !== this.#run) return;
      this.shown = next;
      redraw();
      if (acted)
        await pause(this.#paced(next.result ? LAST_LOOK_MS : this.#queue.length && READING_MS));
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
    /** @type {string[]} */
    const story = [];
    const name = this.#names()[this.shown?.turn ?? -1];
    if (acted && name && (next.by === "clock" || next.by === "stand_in")) {
      story.push(t(`table.by.${next.by}`, { name }));
      speak(story[0]);
    }
    if (!acted) this.story = story;
    for (const event of next.events) {
      if (acted) await game.perform(event, this.#stage(next, run));
      if (run !== this.#run) return;
      const line = game.narrate(event, this.#names());
      if (!line) continue;
      story.push(line);
      this.story = story;
      speak(line);
      redraw();
    }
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
      fly: (thing, from, to, ms) => fly(thing, from, to, paced(ms)),
      animate: (spot, frames, ms, easing) => animate(spot, frames, paced(ms), easing),
      pause: (ms) => pause(paced(ms)),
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
    if (motionless() || lag > LONGEST_LAG) return 0;
    const latest = this.#queue.at(-1) ?? this.shown;
    const hurry = (latest?.clock_ms ?? Infinity) < SHORT_CLOCK_MS ? 2.5 : 1;
    return ms / hurry / (1 + lag / 4);
  }
}
