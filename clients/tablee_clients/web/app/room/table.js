// A room during a match: the board, the latest turn in words, and the dock where one plays.

/** @import { Table } from "../games/game.js" */
/** @import { Visit } from "./visit.js" */
import { boardAndStory } from "../games/board.js";
import { portrait } from "../games/pieces.js";
import { icon } from "../page/art.js";
import { h } from "../page/dom.js";
import { prefer, preferences } from "../page/preferences.js";
import { redraw } from "../page/redraw.js";
import { button, iconButton } from "../page/widgets.js";
import { t } from "../phrases/language.js";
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
      call(visit) || hint(visit, table) || tip(visit, table),
      dock(visit, table),
    ),
  );
}

/** Whether hands must stay hidden until the right person holds the device. @param {Visit} visit */
function veiled({ game, seated, mover, handedOver }) {
  return (
    Boolean(game.conceal) &&
    seated.length > 1 &&
    (mover?.update?.seq !== handedOver || !!mover.pending)
  );
}

/** @param {Visit} visit @returns {Table} */
function position(visit) {
  const { room, member, mover, game } = visit;
  const shown = /** @type {Wire.Update} */ (mover?.update ?? visit.timeline.shown);
  const hidden = veiled(visit);
  const offered = mover && !mover.pending && !hidden;
  const shared = visit.seated.length > 1;
  /** @type {Table} */
  const table = {
    position: `${room.room} ${shown.seq} ${shown.seat}`,
    view: hidden ? game.conceal?.(shown.view) : shown.view,
    seat: hidden || (shared && !game.conceal) ? null : shown.seat,
    turn: shown.turn,
    sitters: sitters(visit),
    names: visit.names,
    clock: null,
    legal: offered ? shown.legal : [],
    outcomes: offered ? shown.outcomes : null,
    play(action) {
      markTipSeen(visit, table);
      mover?.move(shown.seq, action);
    },
  };
  if (
    shown.clock_ms !== null &&
    room.turn_seconds &&
    !room.paused &&
    shown.seq === member.update?.seq
  ) {
    const left = Math.ceil((member.heardAt.update + shown.clock_ms - performance.now()) / 1000);
    table.clock = { left: Math.max(0, left), total: room.turn_seconds };
  }
  return table;
}

/** @param {Visit} visit @param {Table} table */
function dock(visit, table) {
  const { game, mover, room, seated } = visit;
  const name = table.names[table.turn ?? -1];
  if (mover?.update && !mover.pending && veiled(visit))
    return handOver(visit, table, mover.update.seq);
  if (table.legal.length && mover) {
    const askHint = async () => (visit.hint = await mover.ask("hint", {}));
    return [
      h(
        ".prompt",
        h(
          "p",
          h("b", seated.length > 1 ? t.table.turnOf(name) : t.table.yourTurn),
          " ",
          game.prompt(table),
        ),
        room.hints && iconButton("hint", t.table.askHint, askHint),
      ),
      game.controls(table),
    ];
  }
  const pending = visit.members.find((member) => member.pending);
  const ours = seated.some(({ seat }) => seat === table.turn);
  const waiting =
    pending && !pending.connection.online
      ? t.table.pending
      : name && !ours
        ? t.table.turnOf(name)
        : "";
  return [
    h(
      ".prompt",
      h(
        "p",
        waiting,
        !seated.length &&
          visit.role !== "screen" &&
          h("small", room.paused ? t.calls.paused : t.table.watching),
      ),
    ),
    game.controls(table),
    visit.role !== "screen" && reactions(visit),
  ];
}

/** @param {Visit} visit @param {Table} table @param {number} seq */
function handOver(visit, { turn, names, sitters }, seq) {
  const seat = turn ?? 0;
  function reveal() {
    visit.handedOver = seq;
    redraw();
  }
  return h(
    ".hand-over",
    portrait(seat, sitters[seat]),
    h("p", t.table.handTo(names[seat])),
    button(t.table.reveal, reveal, "primary move", { key: seq, id: "reveal" }),
  );
}

/** @param {Visit} visit @param {Table} table */
function hint({ hint, mover, game }, table) {
  if (!hint || hint.seq !== mover?.update?.seq || !table.legal.length) return null;
  return h(
    ".tip",
    { key: "hint" },
    icon("hint"),
    h("p", { role: "status" }, t.table.hint(game.describe(hint.action, table.names))),
  );
}

/** @param {Visit} visit @param {Table} table */
function freshTip({ game }, table) {
  if (!preferences.tips || !table.legal.length) return undefined;
  return Object.entries(game.tips?.(table) ?? {})
    .map(([name, text]) => ({ id: `${game.look}/${name}`, text }))
    .find(({ id, text }) => text && !preferences.tipsSeen.includes(id));
}

/** A tip costs no tap: it goes with the move that it was about.
 * @param {Visit} visit @param {Table} table */
function markTipSeen(visit, table) {
  const seen = freshTip(visit, table);
  if (seen) prefer({ tipsSeen: [...preferences.tipsSeen, seen.id] });
}

/** @param {Visit} visit @param {Table} table */
function tip(visit, table) {
  const fresh = freshTip(visit, table);
  return fresh && h(".tip", { key: fresh.id }, icon("help"), h("p", fresh.text));
}
