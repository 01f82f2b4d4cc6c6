// A finished match, move by move.

/** @import { Screen } from "../../session/session.js" */
/** @import { Study } from "./review.js" */
import { gameOf, loadGame } from "../../games/catalog.js";
import { credit, infoOf } from "../../games/presentation.js";
import { t } from "../../i18n/language.js";
import { linkTo } from "../../platform/about.js";
import { download } from "../../platform/download.js";
import { redraw } from "../../platform/redraw.js";
import { recall } from "../../platform/storage.js";
import { classOf } from "../../table/assets.js";
import { boardAndStory, stillTable } from "../../table/board.js";
import { fairness } from "../../table/fairness.js";
import { tellApart } from "../../table/names.js";
import { forfeits, verdict, winningSide } from "../../table/podium.js";
import { Timeline } from "../../table/timeline.js";
import { copyable } from "../../ui/copyable.js";
import { h, icon } from "../../ui/dom.js";
import { deadEnd, LOADING } from "../../ui/frame.js";
import { button, iconButton, link, panel } from "../../ui/widgets.js";
import { Match } from "./match.js";
import { course, luckAndSkill, moveNote } from "./review.js";

const BEAT_MS = 1200;

/** @type {Screen} */
export function screen(session, { argument: matchId }, until) {
  const match = new Match(session, matchId, () => seek(0), until);
  const names = () => tellApart(match.record?.players ?? []);
  const timeline = new Timeline(names, loadGame);
  const from = recall("last-table", /** @type {{match: string, path: string} | null} */ (null));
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
    const { record, summary } = match;
    if (!match.whole || !record) return match.refusal ? deadEnd(match.refusal) : LOADING;
    const [game, info] = [gameOf(record.game), infoOf(session, record.game)];
    if (!game) return LOADING;
    const position = timeline.shown ?? { ...match.positions[at], game: record.game };
    /** @type {Study} */
    const study = { match, record, game, names: names(), at, seek };
    const table = stillTable(
      position,
      study.names.map((name, seat) => {
        const { bot, program } = summary?.seats[seat] ?? {};
        return { name, bot, program };
      }),
      record.options,
    );
    const last = record.moves.length;
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => seek(target.valueAsNumber);
    return {
      title: t("replay.title", { game: info.title }),
      look: `replaying ${classOf(record.game)}`,
      content: h(
        ".columns.replay",
        h(
          ".stack",
          h(".table", boardAndStory(game, table, timeline)),
          h(
            ".panel.stack.transport",
            h(
              ".pager",
              iconButton("back", t("page.previous"), () => seek(at - 1)),
              h("input", {
                type: "range",
                min: 0,
                max: last,
                value: at,
                "aria-label": t("replay.position"),
                oninput,
              }),
              iconButton("next", t("page.next"), () => seek(at + 1)),
              button(icon(running ? "pause" : "play"), toggleRunning, "primary", {
                "aria-label": t("replay.run"),
                "aria-pressed": running,
              }),
            ),
            moveNote(study),
          ),
        ),
        h(
          ".stack",
          from?.match === matchId && link([icon("back"), t("room.backToTable")], from.path),
          history.state?.fromResults &&
            button([icon("back"), t("replay.backToResults")], () => history.back()),
          course(study),
          luckAndSkill(study),
          panel(
            summary ? verdict(summary) : t("result.alone"),
            summary &&
              [winningSide(summary), forfeits(summary)].map((line) => line && h("p", line)),
            fairness(matchId, record),
            copyable(t("replay.link"), linkTo(`replay/${matchId}`)),
            button([icon("download"), t("replay.download")], () =>
              download(`tablee-${matchId}.json`, "application/json", JSON.stringify(record)),
            ),
            credit(info),
          ),
        ),
      ),
    };
  };
}
