// All that a game's folder may import, and what its `game.js` gives in return. A game holds no
// rule: it draws `view`, offers `legal`, and tells and acts out `events`.

export { h, icon } from "../ui/dom.js";
export { textInput } from "../ui/text-input.js";
export { button, choice, toggle } from "../ui/widgets.js";
export { assets } from "./assets.js";
export { readNumbers } from "./numbers.js";
export {
  card,
  cardBack,
  listing,
  moveButton,
  pictured,
  portrait,
  seatTile,
  times,
} from "./pieces.js";

/** What `h` makes, a text, nothing, or a list of those.
 * @typedef {import("../ui/dom.js").Child} Child */
/** @typedef {import("../ui/widgets.js").Wording} Wording */

/**
 * @template [View=any], [Action=any], [Draft=any], [Options=any]
 * @typedef {object} Table A position, as it is drawn.
 * @property {View} view
 * @property {Options} options The match's.
 * @property {any} aid The game's own for this seat, or null.
 * @property {number | null} seat Whose view it is; null for a watcher or a replay.
 * @property {number | null} turn
 * @property {string[]} names By seat, told apart from any namesake.
 * @property {Action[]} legal Empty unless this device may move now.
 * @property {unknown[] | null} outcomes
 * @property {(action: Action) => void} play
 * @property {Partial<Draft>} draft A move that is half made. Each position starts with `{}`.
 * @property {(changes: Partial<Draft>) => void} setDraft
 * @property {import("./pieces.js").Context} context For the pieces alone.
 */

/**
 * @template [View=any]
 * @typedef {object} Stage Where an event is acted out. Spots are elements with a `data-spot`. All
 *   durations shrink when the table is ahead, and are 0 for those who want no motion.
 * @property {View} view What is on show.
 * @property {View} next What will be, once all the events are over.
 * @property {(changes: Partial<View>) => void} show
 * @property {(thing: Child, from: string, to: string, ms: number) => Promise<void>} fly
 * @property {(spot: string, frames: Keyframe[], ms: number, easing?: string) => Promise<void>} animate
 * @property {(ms: number) => Promise<void>} pause
 * @property {(text: string, mood: "good" | "bad" | "grand") => void} proclaim
 * @property {(tune: import("../platform/sound.js").Tune) => void} sound
 */

/**
 * @template [View=any], [Action=any], [Event=any], [Options=any]
 * @typedef {object} Game The default export of `game.js`. The generic board fills in what it lacks.
 * @property {(table: Table<View, Action>) => Child} [board]
 * @property {(table: Table<View, Action>) => Child} [controls] The hand and the moves.
 * @property {(table: Table<View, Action>) => string} [prompt] What the seat on turn is asked.
 * @property {(table: Table<View, Action>) => Record<string, string | false>} [tips]
 *   By name, most pressing first; false if one does not apply now.
 * @property {(action: Action, names: string[]) => string} [describe]
 * @property {(event: Event, names: string[]) => string | undefined} [narrate]
 * @property {(event: Event, stage: Stage<View>) => Promise<unknown>} [perform]
 * @property {(options?: Options) => (Wording & {picture?: Child})[]} [rules] At a table, with its options.
 * @property {(chosen: Options, change: (options: Options) => unknown) => Child} [options]
 * @property {(chosen: Options) => Wording[]} [summary] The options, for all but the host.
 * @property {Partial<Options>} [playNow] What "Play now" chooses for a newcomer, who has seat 0.
 * @property {(ending: {view: View, names: string[], options: Options,
 *   playAgain: ((changes: Partial<Options>) => Promise<unknown>) | null}) => Child} [epilogue]
 *   Under the podium of a match that was played out. Only a host who may start has `playAgain`.
 * @property {(view: View) => View} [conceal] Hides a seat's secrets while a device changes hands.
 * @property {boolean} [secrets] False if all seats see the same, so that nothing need be hidden.
 * @property {(score: number, options: Options) => {label: string, picture?: Child}} [score]
 * @property {(events: Event[]) => boolean} [cameOff] Whether a move's gamble succeeded.
 * @property {(series: number) => string} [betweenMatches] Advice, after so many matches in a row
 *   with the same seats and options.
 */
