// A finished match, move by move, with all cards shown.

/** @import { Screen } from "../screens/frame.js" */
/** @import { Study } from "./review.js" */
import { linkTo } from "../connection/about.js";
import { boardAndStory } from "../games/board.js";
import { credit, gameOf, infoOf } from "../games/catalog.js";
import { tellApart } from "../games/pieces.js";
import { Timeline } from "../games/timeline.js";
import { icon } from "../page/art.js";
import { h } from "../page/dom.js";
import { redraw } from "../page/redraw.js";
import { copyable } from "../page/share.js";
import { button, iconButton, panel } from "../page/widgets.js";
import { t } from "../phrases/language.js";
import { fairness } from "../room/fairness.js";
import { verdict } from "../room/result.js";
import { deadEnd, LOADING } from "../screens/frame.js";
import { Match } from "./match.js";
import { course, luckAndSkill, moveNote } from "./review.js";

const BEAT_MS = 1200;

/** @type {Screen} */
export function replay(connection, matchId, until) {
  const match = new Match(connection, matchId, until);
  const names = () => tellApart(match.record?.players ?? []);
  const timeline = new Timeline(names);
  let at = -1;
  let running = false;

  /** One step forward is acted out; any other is a jump. @param {number} position */
  function seek(position) {
    const next = Math.max(0, Math.min(position, match.positions.length - 1));
    if (!match.record || next === at) return;
    if (next !== at + 1 || timeline.busy) timeline.clear();
    at = next;
    running &&= at < match.positions.length - 1;
    timeline.add({ ...match.positions[at], game: match.record.game, seq: at });
  }

  function toggleRunning() {
    if (at === match.positions.length - 1) seek(0);
    running = !running;
    redraw();
  }

  const metronome = setInterval(() => running && !timeline.busy && seek(at + 1), BEAT_MS);
  until.addEventListener("abort", () => {
    clearInterval(metronome);
    timeline.clear();
  });
  /** @param {KeyboardEvent} event */
  function step({ key, target, altKey }) {
    if (altKey || target instanceof HTMLInputElement || target instanceof HTMLSelectElement) return;
    if (key === "ArrowLeft" || key === "ArrowRight") seek(at + (key === "ArrowLeft" ? -1 : 1));
  }
  addEventListener("keydown", step, { signal: until });

  return () => {
    const { record } = match;
    if (!match.whole || !record) return match.refusal ? deadEnd(match.refusal) : LOADING;
    if (at < 0) seek(0);
    const words = t.replay;
    const [game, info] = [gameOf(record.game), infoOf(connection, record.game)];
    const { view, turn } = timeline.shown ?? match.positions[at];
    /** @type {Study} */
    const study = { match, record, game, names: names(), at, seek };
    const sitters = study.names.map((name) => ({ name }));
    const table = {
      position: "",
      view,
      turn,
      seat: null,
      sitters,
      names: study.names,
      clock: null,
      legal: [],
      outcomes: null,
      play() {},
    };
    const last = record.moves.length;
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => seek(target.valueAsNumber);
    return {
      title: words.title(info.title),
      look: `replaying ${game.look}`,
      content: h(
        ".columns.replay",
        h(
          ".stack",
          h(".table", boardAndStory(game, table, timeline)),
          h(
            ".panel.stack.transport",
            h(
              ".pager",
              iconButton("back", t.page.previous, () => seek(at - 1)),
              h("input", {
                type: "range",
                min: 0,
                max: last,
                value: at,
                "aria-label": words.position,
                oninput,
              }),
              iconButton("next", t.page.next, () => seek(at + 1)),
              button(icon(running ? "pause" : "play"), toggleRunning, "primary", {
                "aria-label": words.run,
                "aria-pressed": running,
              }),
            ),
            moveNote(study),
          ),
        ),
        h(
          ".stack",
          course(study),
          luckAndSkill(study),
          panel(
            verdict(record.result, study.names),
            fairness(matchId, record),
            copyable(words.link, linkTo(`replay/${matchId}`)),
            button([icon("download"), words.download], () => download(matchId, record)),
            credit(info),
          ),
        ),
      ),
    };
  };
}

/** @param {string} matchId @param {Wire.Record} record */
function download(matchId, record) {
  const href = URL.createObjectURL(
    new Blob([JSON.stringify(record)], { type: "application/json" }),
  );
  Object.assign(document.createElement("a"), { href, download: `tablee-${matchId}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
