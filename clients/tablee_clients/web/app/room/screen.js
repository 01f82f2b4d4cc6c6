/** @import { Refusal } from "../connection/refusal.js" */
/** @import { Screen } from "../screens/frame.js" */
import { openRules } from "../games/catalog.js";
import { reopen, tidyCode } from "../page/address.js";
import { h } from "../page/dom.js";
import { closeSheet } from "../page/sheet.js";
import { button, iconButton } from "../page/widgets.js";
import { t } from "../phrases/language.js";
import { deadEnd, LOADING } from "../screens/frame.js";
import { between } from "./between.js";
import { openMenu } from "./menu.js";
import { tableOf } from "./table.js";
import { talkButton } from "./talk.js";
import { Visit } from "./visit.js";

/** @param {"player" | "watcher" | "screen"} role @returns {Screen} */
export function roomScreen(role) {
  return (connection, code, until) => {
    const visit = new Visit(connection, tidyCode(code), role, until);
    // Turning to another screen keeps the seat, and lets the table see that its player is away.
    until.addEventListener("abort", () => connection.renew());
    visit.member.onRefused = (why) => {
      closeSheet();
      // Nobody else can play on a device that will not show the room again.
      if (!mayReturn(why)) visit.guests.dismiss(visit.guests.members);
    };
    if (role === "screen") keepAwake(until);
    return () => {
      const { member, timeline } = visit;
      const { refusal } = member;
      if (refusal)
        return deadEnd(refusal, mayReturn(refusal) && button(t.room.backToTable, reopen));
      if (!member.room || (member.room.status !== "waiting" && !timeline.shown)) return LOADING;
      const { room, info, game, mover } = visit;
      const playing = room.status === "playing" || (room.status === "finished" && timeline.busy);
      const facts = [room.room, room.hints && t.room.hintsOn, room.rated && t.room.rated];
      return {
        title: mover ? `● ${t.table.yourTurn} ${info.title}` : `${info.title} · ${room.room}`,
        heading: [info.title, " ", h("small", facts.filter(Boolean).join(" · "))],
        look: `${playing ? `playing ${game.look}` : "seated"} ${role === "screen" ? "shared-screen" : ""}`,
        place: playing ? "table" : `between ${timeline.shown?.seq}`,
        tools: [
          game.rules && iconButton("help", t.room.rules, () => openRules(info)),
          talkButton(visit),
          iconButton("menu", t.room.menu, () => openMenu(visit)),
        ],
        content: playing ? tableOf(visit) : between(visit),
      };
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
