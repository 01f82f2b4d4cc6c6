// A room that deals its own matches: the pause between two, and the way back to what it is part of.

/** @import { RoomModel } from "./model.js" */
import { t } from "../../i18n/language.js";
import { go } from "../../platform/navigation.js";
import { h, icon } from "../../ui/dom.js";
import { button, panel } from "../../ui/widgets.js";
import { reactions } from "./chat.js";
import { roomPrompt } from "./prompts.js";
import { resultBanner, resultDetails } from "./result.js";
import { seatList } from "./seats.js";

/** The screen that it goes to is told which room was left, so that it does not send us back.
 * @param {string} code The room's. */
export function goBack(code) {
  return go(history.state.back, { replace: true, notes: { left: code } });
}

/** @param {RoomModel} model @param {string} [look] */
export function backButton({ room }, look) {
  return button([icon("ranking"), t("room.toStandings")], () => goBack(room.room), look);
}

/** Such as "match 2 of 3". @param {Wire.RoomPush} room */
export function progress({ match, schedule }) {
  const matches = schedule?.matches ?? 1;
  return matches > 1 && t("room.matchOf", { match: match + 1, matches });
}

/** @param {RoomModel} model @param {Wire.ScheduleInfo} schedule */
export function betweenMatches(model, schedule) {
  const { room, role } = model;
  return [
    room.last && resultBanner(model, room.last),
    h(
      ".next",
      { tabindex: -1 },
      roomPrompt(model),
      schedule.finished ? backButton(model, "primary") : nextMatch(model, schedule),
    ),
    h(
      ".columns",
      room.last && resultDetails(model, room.last),
      panel(
        room.played ? t("room.tally", { count: room.played }) : t("room.seats"),
        seatList(model),
        role !== "screen" && reactions(model),
      ),
    ),
  ];
}

/** @param {RoomModel} model @param {Wire.ScheduleInfo} schedule */
function nextMatch({ room, member }, { matches, next_ms }) {
  const match = room.match + (room.status === "waiting" ? 1 : 2);
  const seconds = member.secondsLeft(next_ms ?? 0);
  const unready = member.may("ready") && !room.seats[member.seat ?? -1]?.ready;
  return [
    h(
      "p.waiting",
      seconds
        ? t("room.nextMatchIn", { match, matches, seconds })
        : t("room.nextMatch", { match, matches }),
    ),
    unready && button([icon("play"), t("room.goOn")], () => member.ask("ready", {}), "primary"),
  ];
}
