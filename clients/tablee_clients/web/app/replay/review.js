// What the hard bot makes of a match: move by move, as charts, and summed up for each seat.

/** @import { Game } from "../games/game.js" */
/** @import { Match } from "./match.js" */
import { icon } from "../page/art.js";
import { h } from "../page/dom.js";
import { button, panel } from "../page/widgets.js";
import { language, percent, t } from "../phrases/language.js";
import { chart, legend } from "./chart.js";

/**
 * @typedef {{match: Match, record: Wire.Record, game: Game, names: string[], at: number,
 *   seek: (position: number) => void}} Study
 */

/** On the move that led to the position on show. @param {Study} study */
export function moveNote({ match, record, game, names, at }) {
  const words = t.replay;
  if (at === 0) return h(".note", h("p", words.opening));
  const [move, note] = [record.moves[at - 1], match.notes[at - 1]];
  const [played, best] = [move.action, note?.best ?? move.action].map((action) =>
    game.describe(action, names),
  );
  const thrown = note?.thrown_away ?? null;
  return h(
    ".note",
    { class: thrown !== null && "blunder", role: "status" },
    h(
      "p",
      h("small", words.moveOf(at, record.moves.length)),
      " ",
      h("b", words.played(names[move.seat], played)),
      (move.by === "clock" || move.by === "stand_in") && ` ${words.by[move.by]}`,
    ),
    !note && h("p.quiet", match.refusal?.explanation ?? words.thinking),
    note && [
      h(
        "p",
        best === played
          ? [icon("check"), words.agrees]
          : [
              icon("hint"),
              words.prefers(best),
              " ",
              thrown === null ? words.noise : words.thrown(percent(thrown)),
            ],
      ),
      note.odds !== null && h("p", words.odds(percent(note.odds))),
    ],
  );
}

/** @param {Study} study */
export function course({ match, record, names, at, seek }) {
  const words = t.replay;
  const { positions, notes } = match;
  const flags = notes.flatMap((note, move) => (note.thrown_away === null ? [] : [move + 1]));
  const axis = { flags, last: record.moves.length, at, seek };
  const scores = positions.flatMap((position) => position.scores);
  /** @type {[number, number][][]} */
  const chances = names.map(() => []);
  notes.forEach(
    ({ chance }, move) =>
      chance !== null && chances[record.moves[move].seat].push([move + 1, chance]),
  );
  return panel(
    words.course,
    chart({
      ...axis,
      title: words.scores,
      lines: names.map((_, seat) =>
        positions.map((position, index) => [index, position.scores[seat]]),
      ),
      range: [Math.min(0, ...scores), Math.max(1, ...scores)],
      label: String,
    }),
    chances.flat().length > 0 &&
      chart({ ...axis, title: words.chances, lines: chances, range: [0, 1], label: percent }),
    legend(names),
    flags.length > 0 &&
      button(words.nextBlunder, () => seek(flags.find((flag) => flag > at) ?? flags[0])),
    !match.reviewed &&
      !match.refusal &&
      h("p.quiet", words.progress(notes.length, record.moves.length)),
  );
}

/** @param {Study} study */
export function luckAndSkill({ match, record, game, names }) {
  const words = t.replay;
  const gambles = game.cameOff && match.notes.some((note) => note.odds !== null);
  const rows = names.map((name, seat) => {
    const own = match.notes
      .map((note, move) => ({ ...note, move }))
      .filter(({ move }) => record.moves[move].seat === seat);
    const bets = own.filter(({ odds }) => odds !== null);
    const won = bets.filter(({ move }) => game.cameOff?.(match.positions[move + 1].events));
    const expected = bets.reduce((sum, { odds }) => sum + (odds ?? 0), 0);
    return h(
      "tr",
      h("th", { scope: "row" }, name),
      h("td", own.filter((note) => note.thrown_away !== null).length),
      gambles && [
        h("td", `${won.length}/${bets.length}`),
        h("td", expected.toLocaleString(language, { maximumFractionDigits: 1 })),
      ],
    );
  });
  const columns = words.columns
    .slice(0, gambles ? 4 : 2)
    .map((label) => h("th", { scope: "col" }, label));
  return (
    match.reviewed &&
    panel(
      gambles ? words.luck : words.skill,
      h("table", h("thead", h("tr", columns)), h("tbody", rows)),
      gambles && h("p.quiet", words.luckMeans),
    )
  );
}
