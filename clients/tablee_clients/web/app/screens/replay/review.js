// What the hard bot makes of a match: move by move, as charts, and summed up for each seat.

/** @import { FullGame } from "../../table/board.js" */
/** @import { Match } from "./match.js" */
import { explain, language, percent, t } from "../../i18n/language.js";
import { filesOf } from "../../table/assets.js";
import { h, icon } from "../../ui/dom.js";
import { button, panel } from "../../ui/widgets.js";
import { chart, legend } from "./chart.js";

/**
 * @typedef {{match: Match, record: Wire.Record, game: FullGame, names: string[], at: number,
 *   seek: (position: number) => void}} Study
 */

/** Whether a bot chose it in a person's place. @param {Wire.RecordedMove} move */
function playedFor({ by }) {
  return by === "clock" || by === "stand_in";
}

/** On the move that led to the position on show. @param {Study} study */
export function moveNote({ match, record, game, names, at }) {
  if (at === 0)
    return h(
      ".note",
      h("p", t(filesOf(record.game)?.open_view ? "replay.opening" : "replay.openingHidden")),
    );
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
      h("small", t("replay.moveOf", { move: at, moves: record.moves.length })),
      " ",
      h("b", t("replay.played", { name: names[move.seat], action: played })),
      playedFor(move) && [" ", t(`replay.by.${move.by}`)],
    ),
    !note && h("p.quiet", match.refusal ? explain(match.refusal) : t("replay.thinking")),
    note && [
      h(
        "p",
        best === played
          ? [icon("check"), t("replay.agrees")]
          : [
              icon("hint"),
              t("replay.prefers", { action: best }),
              " ",
              thrown === null ? t("replay.noise") : t("replay.thrown", { share: percent(thrown) }),
            ],
      ),
      note.odds !== null && h("p", t("replay.odds", { share: percent(note.odds) })),
    ],
  );
}

/** @param {Study} study */
export function course({ match, record, names, at, seek }) {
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
    t("replay.course"),
    chart({
      ...axis,
      title: t("replay.scores"),
      lines: names.map((_, seat) =>
        positions.map((position, index) => [index, position.scores[seat]]),
      ),
      range: [Math.min(0, ...scores), Math.max(1, ...scores)],
      label: String,
    }),
    chances.flat().length > 0 &&
      chart({ ...axis, title: t("replay.chances"), lines: chances, range: [0, 1], label: percent }),
    legend(names),
    flags.length > 0 &&
      button(t("replay.nextBlunder"), () => seek(flags.find((flag) => flag > at) ?? flags[0])),
    !match.reviewed &&
      !match.refusal &&
      h("p.quiet", t("replay.progress", { count: notes.length, moves: record.moves.length })),
  );
}

/** @param {Study} study */
export function luckAndSkill({ match, record, game, names }) {
  const gambles = game.cameOff && match.notes.some((note) => note.odds !== null);
  const rows = names.map((name, seat) => {
    const own = match.notes
      .map((note, move) => ({ ...note, move }))
      .filter(({ move }) => record.moves[move].seat === seat && !playedFor(record.moves[move]));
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
  const columns = ["player", "mistakes", "right", "expected"]
    .slice(0, gambles ? 4 : 2)
    .map((name) => h("th", { scope: "col" }, t(`replay.columns.${name}`)));
  return (
    match.reviewed &&
    panel(
      gambles ? t("replay.luck") : t("replay.skill"),
      h("table", h("thead", h("tr", columns)), h("tbody", rows)),
      gambles && h("p.quiet", t("replay.luckMeans")),
      record.moves.some(playedFor) && h("p.quiet", t("replay.ownMoves")),
    )
  );
}
