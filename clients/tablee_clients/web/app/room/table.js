// A room during a match: the board, the latest turn in words, and the dock where one plays.

/** @import { Table } from "../games/game.js" */
/** @import { Visit } from "./visit.js" */
import { boardAndStory } from "../games/board.js";
import { portrait } from "../games/pieces.js";
import { h } from "../page/dom.js";
import { button, iconButton } from "../page/widgets.js";
import { t } from "../phrases/language.js";
import { advice, markTipSeen } from "./advice.js";
import { call } from "./calls.js";
import { sitters } from "./seats.js";
import { reactions } from "./talk.js";

/** @param {Visit} visit */
export function tableOf(visit) {
  const table = position(visit);
  return h(
    ".table",
    boardAndStory(visit.game, table, visit.timeline),
    h(
      "section.dock",
      { tabindex: -1, "aria-label": t.table.dock, class: table.legal.length > 0 && "live" },
      call(visit) || advice(visit, table),
      dock(visit, table),
    ),
  );
}

/** Whether hands must stay hidden until the right person holds the device. @param {Visit} visit */
function veiled({ game, shared, mover, handedOver }) {
  return Boolean(game.conceal) && shared && (mover?.update?.seq !== handedOver || !!mover.pending);
}

/** @param {Visit} visit @returns {Table} */
function position(visit) {
  const { room, mover, game, shared } = visit;
  const shown = /** @type {Wire.Update} */ (mover?.update ?? visit.timeline.shown);
  const hidden = veiled(visit);
  const offered = mover && !mover.pending && !hidden;
  /** @type {Table} */
  const table = {
    position: `${room.room} ${shown.seq} ${shown.seat}`,
    view: hidden ? game.conceal?.(shown.view) : shown.view,
    seat: hidden || (shared && !game.conceal) ? null : shown.seat,
    turn: shown.turn,
    sitters: sitters(visit),
    names: visit.names,
    clock: clockOf(visit, shown),
    legal: offered ? shown.legal : [],
    outcomes: offered ? shown.outcomes : null,
    play(action) {
      markTipSeen(visit, table);
      mover?.move(shown.seq, action);
    },
  };
  return table;
}

/** Only the latest position's clock is running. @param {Visit} visit @param {Wire.Update} shown */
function clockOf({ room, member }, { seq, clock_ms }) {
  const running = seq === member.update?.seq && !room.paused;
  if (!running || clock_ms === null || !room.turn_seconds) return null;
  const left = Math.ceil((member.heardAt.update + clock_ms - performance.now()) / 1000);
  return { left: Math.max(0, left), total: room.turn_seconds };
}

/** @param {Visit} visit @param {Table} table */
function dock(visit, table) {
  const { game, mover, room, seated, role } = visit;
  if (!mover?.update || mover.pending) {
    const watching = !seated.length && role !== "screen";
    const aside = watching && h("small", room.paused ? t.calls.paused : t.table.watching);
    return [
      h(".prompt", h("p", awaited(visit, table), aside)),
      game.controls(table),
      role !== "screen" && reactions(visit),
    ];
  }
  if (veiled(visit)) return handOver(visit, table, mover.update.seq);
  const who = visit.shared ? t.table.turnOf(table.names[table.turn ?? 0]) : t.table.yourTurn;
  const askHint = async () => (visit.hint = await mover.ask("hint", {}));
  return [
    h(
      ".prompt",
      h("p", h("b", who), " ", game.prompt(table)),
      room.hints && iconButton("hint", t.table.askHint, askHint),
    ),
    game.controls(table),
  ];
}

/** @param {Visit} visit @param {Table} table */
function awaited({ seated }, { turn, names }) {
  if (seated.some(({ pending, connection }) => pending && connection.trouble))
    return t.table.pending;
  return turn !== null && seated.every(({ seat }) => seat !== turn) && t.table.turnOf(names[turn]);
}

/** @param {Visit} visit @param {Table} table @param {number} seq */
function handOver(visit, { turn, names, sitters }, seq) {
  const seat = turn ?? 0;
  return h(
    ".hand-over",
    portrait(seat, sitters[seat]),
    h("p", t.table.handTo(names[seat])),
    button(t.table.reveal, () => visit.handOver(seq), "primary move", { key: seq, id: "reveal" }),
  );
}
