/** @import { Refusal } from "../../../sdk/errors.js" */
/** @import { Screen } from "../../session/session.js" */
import { hasRules, openRules } from "../../games/presentation.js";
import { t } from "../../i18n/language.js";
import { reopen } from "../../platform/navigation.js";
import { classOf } from "../../table/assets.js";
import { closeDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { deadEnd, LOADING } from "../../ui/frame.js";
import { button, iconButton } from "../../ui/widgets.js";
import { chatButton } from "./chat.js";
import { openMenu } from "./menu.js";
import { RoomModel } from "./model.js";
import { tableOf } from "./table.js";
import { waitingRoom } from "./waiting-room.js";

/** @type {Screen} */
export function screen(session, target, until) {
  const role =
    target.screen === "room" ? "player" : target.screen === "watch" ? "watcher" : "screen";
  const model = new RoomModel(session, target.argument, role, until);
  // Turning to another screen keeps the seat, and lets the table see that its player is away.
  until.addEventListener("abort", () => session.renew());
  model.member.onRefused = (why) => {
    closeDialog();
    // Nobody else can play on a device that will not show the room again.
    if (!mayReturn(why)) model.guests.dismiss(model.guests.members);
  };
  if (role === "screen") keepAwake(until);
  return () => {
    const { member, timeline } = model;
    const { refusal } = member;
    if (refusal)
      return deadEnd(refusal, mayReturn(refusal) && button(t("room.backToTable"), reopen));
    if (!member.room || (member.room.status !== "waiting" && !timeline.shown)) return LOADING;
    const { room, info, mover } = model;
    const playing = room.status === "playing" || (room.status === "finished" && timeline.busy);
    const facts = [room.room, room.hints && t("room.hintsOn"), room.rated && t("room.rated")];
    return {
      title: mover ? `● ${t("table.yourTurn")} ${info.title}` : `${info.title} · ${room.room}`,
      heading: [info.title, " ", h("small", facts.filter(Boolean).join(" · "))],
      look: `${playing ? `playing ${classOf(room.game)}` : "seated"} ${role === "screen" ? "shared-screen" : ""}`,
      place: playing ? "table" : `between ${timeline.shown?.seq}`,
      tools: [
        hasRules(room.game) && iconButton("help", t("room.rules"), () => openRules(info)),
        chatButton(model),
        iconButton("menu", t("room.menu"), () => openMenu(model)),
      ],
      content: playing ? tableOf(model) : waitingRoom(model),
    };
  };
}

/** @param {Refusal} refusal */
function mayReturn(refusal) {
  return refusal.code === "seat_gone";
}

/** Nobody touches a shared screen. Browsers grant this only on https and `localhost`.
 * @param {AbortSignal} until */
function keepAwake(until) {
  async function hold() {
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    until.addEventListener("abort", () => lock?.release());
  }
  addEventListener("visibilitychange", hold, { signal: until });
  hold();
}
