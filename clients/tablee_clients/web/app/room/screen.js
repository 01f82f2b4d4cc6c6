/** @import { Screen } from "../screens/frame.js" */
import { openRules } from "../games/catalog.js";
import { tidyCode } from "../page/address.js";
import { h } from "../page/dom.js";
import { closeSheet } from "../page/sheet.js";
import { iconButton } from "../page/widgets.js";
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
    visit.member.onRefused = () => {
      closeSheet();
      // Nobody else can play on a device that no longer shows the room.
      visit.guests.dismiss(visit.guests.members);
    };
    if (role === "screen") keepAwake(until);
    return () => {
      const { member, timeline } = visit;
      if (member.refusal) return deadEnd(member.refusal);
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
