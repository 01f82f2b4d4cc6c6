// A room during a match: the board, the latest turn in words, and the dock where one plays.

/** @import { Table } from "../../table/api.js" */
/** @import { RoomModel } from "./model.js" */
import { t } from "../../i18n/language.js";
import { redraw } from "../../platform/redraw.js";
import { boardAndStory, stillTable, turnOf } from "../../table/board.js";
import { face } from "../../table/pieces.js";
import { h } from "../../ui/dom.js";
import { button, iconButton } from "../../ui/widgets.js";
import { advice, markTipSeen } from "./advice.js";
import { reactions } from "./chat.js";
import { roomPrompt } from "./prompts.js";
import { occupants } from "./seats.js";

/** @param {RoomModel} model */
export function tableOf(model) {
  const table = currentTable(model);
  /** @param {{target: Element}} event */
  const skip = ({ target }) => target.closest(".icon-button, .button") || model.skip();
  return h(
    ".table",
    { onclick: model.maySkip && skip },
    boardAndStory(model.game, table, model.timeline),
    h(
      "section.dock",
      { tabindex: -1, "aria-label": t("table.dock"), class: table.legal.length > 0 && "live" },
      roomPrompt(model) || advice(model, table),
      dock(model, table),
    ),
  );
}

/** Whether hands must stay hidden until the right person holds the device. @param {RoomModel} model */
function veiled({ game, shared, mover, handedOver }) {
  return game.secrets && shared && (!handedOver || !!mover?.pending);
}

/** @param {RoomModel} model @returns {Table} */
function currentTable(model) {
  const { room, mover, game, shared } = model;
  const shown = /** @type {Wire.Update} */ (mover?.update ?? model.timeline.shown);
  const hidden = veiled(model);
  const offered = mover && !mover.pending && !hidden;
  const position = `${room.room} ${shown.seq} ${shown.seat}`;
  const still = stillTable(shown, occupants(model), room.options);
  /** @type {Table} */
  const table = {
    ...still,
    view: hidden ? game.conceal(shown.view) : shown.view,
    seat: hidden || (shared && !game.secrets) ? null : shown.seat,
    aid: hidden || !room.aid ? null : shown.aid,
    legal: offered ? shown.legal : [],
    outcomes: offered ? shown.outcomes : null,
    play(action) {
      markTipSeen(model, table);
      mover?.move(shown.seq, action);
    },
    draft: model.draft.position === position ? model.draft.parts : {},
    setDraft(changes) {
      const before = model.draft.position === position && model.draft.parts;
      model.draft = { position, parts: { ...before, ...changes } };
      redraw();
    },
    context: { ...still.context, position, clock: clockOf(model, shown) },
  };
  return table;
}

/** Only the latest position's clock is running. @param {RoomModel} model @param {Wire.Update} shown */
function clockOf({ room, member }, { seq, clock_ms }) {
  const running = seq === member.update?.seq && !room.paused;
  if (!running || clock_ms === null || !room.turn_seconds) return null;
  const left = Math.ceil((member.heardAt.update + clock_ms - performance.now()) / 1000);
  return { left: Math.max(0, left), total: room.turn_seconds };
}

/** @param {RoomModel} model @param {Table} table */
function dock(model, table) {
  const { game, mover, room, seated, role } = model;
  if (!mover?.update || mover.pending) {
    const watching = !seated.length && role !== "screen";
    const aside = watching
      ? h(
          "small",
          room.paused
            ? t("prompts.paused")
            : room.schedule
              ? t("table.onlyWatching")
              : t("table.watching"),
        )
      : model.maySkip && h("small", t("table.tapToSkip"));
    return [
      h(
        ".prompt",
        h("p", awaited(model, table), aside),
        model.maySkip && iconButton("skip", t("table.skip"), () => model.skip()),
      ),
      game.controls(table),
      // A second tap on a move must not land on one.
      role !== "screen" && !seated.some(({ pending }) => pending) && reactions(model),
    ];
  }
  if (veiled(model)) return handOver(model, table, mover.update.seq);
  const who = model.shared ? turnOf(table.names[table.turn ?? 0]) : t("table.yourTurn");
  const askHint = async () => (model.hint = await mover.ask("hint", {}));
  return [
    h(
      ".prompt",
      h("p", h("b", who), " ", game.prompt(table)),
      room.hints && iconButton("hint", t("table.askHint"), askHint),
    ),
    game.controls(table),
  ];
}

/** @param {RoomModel} model @param {Table} table */
function awaited({ seated }, { turn, names }) {
  if (seated.some(({ pending, session }) => pending && session.trouble)) return t("table.pending");
  return turn !== null && seated.every(({ seat }) => seat !== turn) && turnOf(names[turn]);
}

/** @param {RoomModel} model @param {Table} table @param {number} seq */
function handOver(model, { turn, names, context }, seq) {
  const seat = turn ?? 0;
  return h(
    ".hand-over",
    face(seat, context.occupants[seat]),
    h("p", t("table.handTo", { name: names[seat] })),
    button(t("table.reveal"), () => model.handOver(), "primary move", {
      key: seq,
      id: "reveal",
    }),
  );
}
