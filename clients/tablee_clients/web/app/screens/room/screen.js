/** @import { Screen } from "../../session/session.js" */
import { Refusal } from "../../../sdk/errors.js";
import { hasRules, openRules } from "../../games/presentation.js";
import { explain, t } from "../../i18n/language.js";
import { noteInHistory, reopen } from "../../platform/navigation.js";
import { redraw } from "../../platform/redraw.js";
import { keepAwake } from "../../platform/wake-lock.js";
import { asRefusal } from "../../session/session.js";
import { classOf } from "../../table/assets.js";
import { closeDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { deadEnd, LOADING } from "../../ui/frame.js";
import { notify } from "../../ui/notices.js";
import { button, iconButton } from "../../ui/widgets.js";
import { tryAsTournament } from "../entering.js";
import { chatButton } from "./chat.js";
import { openMenu } from "./menu.js";
import { RoomModel } from "./model.js";
import { betweenMatches, goBack, progress } from "./schedule.js";
import { tableOf } from "./table.js";
import { waitingRoom } from "./waiting-room.js";

/** How a room with a schedule comes to an end, which the screen that it is part of explains. */
const OVER = ["ended", "no_such_room", "removed", "barred", "seat_gone"];

/** @type {Screen} */
export function screen(session, target, until) {
  // Neither a reload nor Back brings someone who was sent away to the table again.
  const { seated = false, out = null } = history.state ?? {};
  if (out) return () => sentAway(new Refusal(out));
  const player = seated ? "returning" : "player";
  const role = target.screen === "room" ? player : target.screen === "watch" ? "watcher" : "screen";
  const model = new RoomModel(session, target.argument, role, until);
  // Turning to another screen keeps the seat, and lets the table see that its player is away.
  until.addEventListener("abort", () => session.renew());
  model.onOver = () => goBack(target.argument);
  let searching = false;
  model.member.onRefused = async (why) => {
    closeDialog();
    if (history.state?.back) {
      if (!OVER.includes(why.code)) notify(explain(why));
      return until.aborted || goBack(target.argument);
    }
    if (mayReturn(why)) noteInHistory({ out: why.code });
    // Nobody else can play on a device that does not show the room.
    model.guests.leaveWithOwner().catch(asRefusal);
    searching = why.code === "no_such_room";
    if (searching) await tryAsTournament(session, target, until);
    searching = false;
    redraw();
  };
  if (role === "screen") keepAwake(until);
  return () => {
    const { member, timeline } = model;
    const { refusal } = member;
    if (refusal) return searching ? LOADING : sentAway(refusal);
    if (!member.room || (member.room.status !== "waiting" && !timeline.shown)) return LOADING;
    const { room, info, mover } = model;
    const playing = room.status === "playing" || (room.status === "finished" && timeline.busy);
    const looks = [
      playing ? `playing ${classOf(room.game)}` : "seated",
      role === "screen" && "shared-screen",
    ];
    const facts = [
      room.schedule ? progress(room) : room.room,
      room.hints && t("room.hintsOn"),
      playing && room.rated && t("room.rated"),
    ];
    return {
      title: mover ? `● ${t("table.yourTurn")} ${info.title}` : `${info.title} · ${room.room}`,
      heading: [info.title, " ", h("small", facts.filter(Boolean).join(" · "))],
      look: looks.filter(Boolean).join(" "),
      place: playing ? "table" : `between ${room.last?.match_id}`,
      tools: [
        hasRules(room.game) &&
          iconButton("help", t("room.rules"), () => openRules(info, () => model.room.options)),
        chatButton(model),
        iconButton("menu", t("room.menu"), () => openMenu(model)),
      ],
      content: playing
        ? tableOf(model)
        : room.schedule
          ? betweenMatches(model, room.schedule)
          : waitingRoom(model),
    };
  };
}

/** @param {Refusal} refusal */
function mayReturn(refusal) {
  return ["seat_gone", "removed"].includes(refusal.code);
}

/** @param {Refusal} refusal */
function sentAway(refusal) {
  function comeBack() {
    noteInHistory({ seated: false, out: null });
    return reopen();
  }
  return deadEnd(refusal, mayReturn(refusal) && button(t("room.backToTable"), comeBack));
}
