// What can be done about one player, watcher or bot.

/** @import { RoomModel } from "./model.js" */
import { t } from "../../i18n/language.js";
import { prefer, preferences } from "../../platform/storage.js";
import { closeDialog, closing, confirmFirst, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { notify } from "../../ui/notices.js";
import { button, field, form, submitButton, toggle } from "../../ui/widgets.js";
import { claimButton, playHereButton } from "./claims.js";

const REASON_LENGTH = 300;
const MOST_MUTED = 200;

/** @param {RoomModel} model @param {string} player @param {string} name */
export function openPerson(model, player, name) {
  openDialog(() => {
    const title = model.nameOf(player) ?? name;
    return { title, content: actions(model, player, title) };
  });
}

/** @param {RoomModel} model @param {string} player @param {string} name */
function actions(model, player, name) {
  const { room, host, member, occupied: seats } = model;
  const place = seats.findIndex((seat) => seat.player === player);
  const seat = seats[place];
  const local = model.memberFor(player);
  const stranger = !local && !seat?.bot;
  const playing = room.status === "playing";
  const caller = model.whoMay("stand_in", player);
  // Whoever has no seat is not listed in the offers.
  const hostMay = (/** @type {string} */ what) => host && (!seat || host.may(what, player));
  const arranges = host?.may("configure") && place >= 0;
  /** @param {number} step */
  function shift(step) {
    const order = seats.map((other) => other.player).filter((other) => other !== player);
    order.splice(place + step, 0, player);
    return host?.ask("configure", { order });
  }
  return [
    stranger &&
      toggle(t.wording("person.mute"), preferences.muted.includes(player), (on) => {
        const others = preferences.muted.filter((other) => other !== player);
        prefer({ muted: on ? [...others.slice(-MOST_MUTED), player] : others });
      }),
    stranger &&
      caller &&
      button(
        t("prompts.callStandIn"),
        closing(() => caller.ask("stand_in", { player })),
      ),
    // Someone who has won from their own seat is hardly this one's player in a new browser.
    stranger &&
      model.role !== "screen" &&
      !room.seats[member.seat ?? -1]?.wins &&
      claimButton(model, player),
    stranger && seat && playHereButton(model, seat),
    arranges &&
      place > 0 &&
      button(
        t("person.earlier"),
        closing(() => shift(-1)),
      ),
    arranges &&
      place < seats.length - 1 &&
      button(
        t("person.later"),
        closing(() => shift(1)),
      ),
    host?.may("invite", player) &&
      button(
        t("programs.inviteNamed", { name }),
        closing(() => model.programs.invite(player, name)),
      ),
    host?.may("make_host", player) &&
      button(
        t("person.makeHost"),
        closing(() => host.ask("configure", { host: player })),
      ),
    local &&
      local !== member &&
      !playing &&
      button(
        t("person.remove"),
        closing(() => model.guests.dismiss(local)),
      ),
    host &&
      !local &&
      hostMay("remove") &&
      button(
        t("person.remove"),
        closing(() => host.ask("remove", { player })),
      ),
    host &&
      stranger &&
      hostMay("bar") &&
      button(
        t("person.bar"),
        () =>
          confirmFirst(t("person.bar"), t("person.barMeans", { name }), () =>
            host.ask("remove", { player, bar: true }),
          ),
        "danger",
      ),
    stranger &&
      h(
        "details",
        h("summary", t("person.report")),
        form(
          async ({ reason }) => {
            await member.ask("report", { player, reason: reason.trim() || null });
            closeDialog();
            notify(t("person.reported"));
          },
          "inline",
          field(t.wording("person.reason"), "reason", { maxlength: REASON_LENGTH }),
          submitButton(t("chat.send")),
        ),
      ),
  ];
}
