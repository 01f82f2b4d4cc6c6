// What the page needs of a game. None of it is a rule: a game draws `view`, offers `legal`, and
// tells and acts out `events`. A game that has no folder here is shown by `plain.js`.

/** @import { Child } from "../page/dom.js" */
/** @import { Tune } from "../page/sound.js" */

/**
 * @typedef {object} Sitter Whoever is in a seat.
 * @property {string} name Told apart from any namesake.
 * @property {string | null} [bot]
 * @property {boolean} [away]
 * @property {boolean} [standIn]
 * @property {string} [saying]
 */

/**
 * @template [View=any], [Action=any]
 * @typedef {object} Table A position, as it is drawn.
 * @property {string} position Differs for each position and seat.
 * @property {View} view
 * @property {number | null} seat
 * @property {number | null} turn
 * @property {Sitter[]} sitters
 * @property {string[]} names
 * @property {{left: number, total: number} | null} clock In seconds.
 * @property {Action[]} legal
 * @property {unknown[] | null} outcomes
 * @property {(action: Action) => void} play
 */

/**
 * @template [View=any]
 * @typedef {object} Stage Where an event is acted out.
 * @property {View} view What is on show.
 * @property {View} next What will be, once all the events are over.
 * @property {(changes: Partial<View>) => void} show
 * @property {(ms: number) => number} paced Shorter when the table is ahead; 0 without motion.
 * @property {(text: string, mood: "good" | "bad" | "grand") => void} proclaim
 * @property {(tune: Tune) => void} sound
 */

/**
 * @template [View=any], [Action=any], [Event=any], [Options=any]
 * @typedef {object} Game
 * @property {string} look The class of its colours, and the prefix of its drawings.
 * @property {URL} [art]
 * @property {() => string} pitch
 * @property {(table: Table<View, Action>) => Child} board
 * @property {(table: Table<View, Action>) => Child} controls
 * @property {(table: Table<View, Action>) => string} prompt What the seat on turn is asked.
 * @property {(event: Event, names: string[]) => string | undefined} narrate
 * @property {(action: Action, names: string[]) => string} describe
 * @property {(options: Options, change: ((options: Options) => unknown) | null) => Child} options
 *   A form for the host; with no `change`, a summary.
 * @property {(event: Event, stage: Stage<View>) => Promise<unknown>} [perform]
 * @property {(table: Table<View, Action>) => Record<string, string | false>} [tips]
 *   By name, most pressing first; false if one does not apply now.
 * @property {() => Child} [rules]
 * @property {(view: View) => View} [conceal] Hides a seat's secrets while a device changes hands.
 * @property {(events: Event[]) => boolean} [cameOff] Whether a move's gamble succeeded.
 * @property {(played: number) => string} [evening] Advice on how many matches to play.
 * @property {(score: number, view: View) => {drawing: string, label: string}} [score]
 */

export {};
