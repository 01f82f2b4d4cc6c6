// What can be done about one player, watcher or bot.

/** @import { Visit } from "./visit.js" */
import { h } from "../page/dom.js";
import { notify } from "../page/notices.js";
import { prefer, preferences } from "../page/preferences.js";
import { closeSheet, closing, confirmFirst, openSheet } from "../page/sheet.js";
import { button, field, form, submitButton, toggle } from "../page/widgets.js";
import { t } from "../phrases/language.js";
import { claimButton } from "./calls.js";

const REASON_LENGTH = 300;
const MOST_MUTED = 200;

/** @param {Visit} visit @param {string} player @param {string} name */
export function openPerson(visit, player, name) {
  openSheet(() => {
    const title = visit.nameOf(player) ?? name;
    return { title, content: actions(visit, player, title) };
  });
}

/** @param {Visit} visit @param {string} player @param {string} name */
function actions(visit, player, name) {
  const { room, host, member } = visit;
  const words = t.person;
  const place = room.seats.findIndex((seat) => seat.player === player);
  const seat = room.seats[place];
  const local = visit.memberFor(player);
  const stranger = !local && !seat?.bot;
  const playing = room.status === "playing";
  const [caller] = visit.seated;
  const locked = playing && room.rated;
  /** @param {number} step */
  function shift(step) {
    const order = room.seats.map((other) => other.player).filter((other) => other !== player);
    order.splice(place + step, 0, player);
    return host?.ask("configure", { order });
  }
  return [
    stranger &&
      toggle(words.mute, preferences.muted.includes(player), (on) => {
        const others = preferences.muted.filter((other) => other !== player);
        prefer({ muted: on ? [...others.slice(-MOST_MUTED), player] : others });
      }),
    stranger &&
      seat &&
      playing &&
      !locked &&
      caller &&
      !seat.stand_in &&
      button(
        t.calls.callStandIn,
        closing(() => caller.ask("stand_in", { player })),
      ),
    stranger && seat && member.seat === null && visit.role !== "screen" && claimButton(visit, seat),
    host &&
      !playing &&
      place > 0 &&
      button(
        words.earlier,
        closing(() => shift(-1)),
      ),
    host &&
      !playing &&
      seat &&
      place < room.seats.length - 1 &&
      button(
        words.later,
        closing(() => shift(1)),
      ),
    host &&
      seat &&
      !locked &&
      !seat.bot &&
      player !== room.host &&
      button(
        words.makeHost,
        closing(() => host.ask("configure", { host: player })),
      ),
    local &&
      local !== member &&
      !playing &&
      button(
        words.remove,
        closing(() => visit.guests.dismiss([local])),
      ),
    host &&
      !local &&
      !(playing && seat) &&
      button(
        words.remove,
        closing(() => host.ask("remove", { player })),
      ),
    host &&
      stranger &&
      !(locked && seat) &&
      button(
        words.bar,
        () =>
          confirmFirst(words.bar, words.barMeans(name), () =>
            host.ask("remove", { player, bar: true }),
          ),
        "danger",
      ),
    stranger &&
      h(
        "details",
        h("summary", words.report),
        form(
          async ({ reason }) => {
            await member.ask("report", { player, reason: reason.trim() || null });
            closeSheet();
            notify(words.reported);
          },
          "inline",
          field(words.reason, "reason", { maxlength: REASON_LENGTH }),
          submitButton(t.talk.send),
        ),
      ),
  ];
}
