// What the table needs someone on this device to know or decide, the most pressing first.

/** @import { RoomModel } from "./model.js" */
import { list, t } from "../../i18n/language.js";
import { redraw } from "../../platform/redraw.js";
import { confirmFirst } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { button } from "../../ui/widgets.js";
import { claimToAnswer, ownClaim, playHereButton, seatToClaim, takeBack } from "./claims.js";
import { prompt } from "./prompt.js";

/** @param {RoomModel} model */
export function roomPrompt(model) {
  const pressing = claimToAnswer(model) || ownClaim(model) || takeBack(model);
  if (model.room.status !== "playing") return pressing || seatToClaim(model) || holdingUp(model);
  // Neither may hide the other: each can be the only way on.
  const table = [vote(model), absence(model)].filter(Boolean);
  return (
    pressing ||
    comeBack(model) ||
    (table.length > 0 && table) ||
    timeouts(model) ||
    seatToClaim(model)
  );
}

/** @param {RoomModel} model */
function comeBack({ room, seated, names }) {
  const replaced = seated.find((member) => member.may("join"));
  if (!replaced) return null;
  const name = names[replaced.seat ?? -1];
  return prompt(
    "back",
    room.rated ? t("prompts.forfeiting", { name }) : t("prompts.stoodIn", { name }),
    button(t("prompts.takeOver"), () => replaced.ask("join", {}), "primary"),
  );
}

/** @param {RoomModel} model */
function timeouts({ room, seated }) {
  const count = seated.map(({ seat }) => room.seats[seat ?? -1]?.timeouts_left).find(Boolean);
  if (!count) return null;
  const warning = room.rated
    ? t("prompts.timeoutsRated", { count })
    : t("prompts.timeouts", { count });
  return prompt("timeouts", warning);
}

/** A host with no seat has a say only while nobody plays. @param {RoomModel} model */
function voters({ members, room }) {
  const unattended = room.seats.every(
    (seat) => seat.bot || seat.program || seat.stand_in || !seat.connected,
  );
  return members.filter((member) => member.may("give_up") && (member.seat !== null || unattended));
}

/** @param {RoomModel} model @param {boolean} agree */
function sayGiveUp(model, agree) {
  return Promise.all(voters(model).map((member) => member.ask("give_up", { agree })));
}

/** @param {RoomModel} model */
export function giveUpButton(model) {
  const means = model.room.rated ? t("room.giveUpRated") : t("room.giveUpMeans");
  const confirm = () => confirmFirst(t("room.giveUp"), means, () => sayGiveUp(model, true));
  return voters(model).length > 0 && button(t("room.giveUp"), confirm);
}

/** @param {RoomModel} model */
function vote(model) {
  const inFavour = model.room.seats.filter((seat) => seat.gives_up).map(({ player }) => player);
  const ballot = inFavour.join();
  if (!ballot || !voters(model).length || ballot === model.declinedVote) return null;
  const text = t("prompts.givesUp", {
    names: list(inFavour.map((player) => model.nameOf(player))),
    count: inFavour.length,
  });
  const voted = inFavour.some((player) => model.memberFor(player));
  const alone = inFavour.every((player) => model.memberFor(player));
  async function playOn() {
    await sayGiveUp(model, false);
    if (!voted) model.declinedVote = ballot;
    redraw();
  }
  return prompt(
    voted ? "voted" : "vote",
    alone ? t("prompts.youGiveUp") : text,
    button(t("prompts.playOn"), playOn),
    !voted && button(t("prompts.agree"), () => sayGiveUp(model, true)),
  );
}

/** About whoever is on turn. @param {RoomModel} model */
function absence(model) {
  const { room, timeline, seated, names } = model;
  if (room.paused) {
    const end = giveUpButton(model);
    return (model.role === "screen" || end) && prompt("paused", t("prompts.paused"), end);
  }
  const turn = timeline.shown?.turn ?? -1;
  const [seat, name] = [room.seats[turn], names[turn]];
  if (!seat || seat.stand_in || !seated.length || model.memberFor(seat.player)) return null;
  const wait = seated[0].wait("stand_in", seat.player);
  if (wait === null && (seat.connected || room.schedule)) return null;
  if (wait === null && room.rated) return prompt("away", t("prompts.awayRated", { name }));
  if (wait === null)
    return prompt("away", t("prompts.awaited", { name }), !vote(model) && giveUpButton(model));
  const summon = () => seated[0].ask("stand_in", { player: seat.player });
  return prompt(
    "away",
    seat.connected ? t("prompts.idle", { name }) : t("prompts.away", { name }),
    wait > 0
      ? h("small", t("prompts.botIn", { seconds: wait }))
      : [playHereButton(model, seat), button(t("prompts.callStandIn"), summon, "primary")],
  );
}

/** For the host, about someone who is away and whose `ready` the next match waits for.
 * @param {RoomModel} model */
function holdingUp(model) {
  const { room, host } = model;
  const seat = room.seats.find(
    ({ player, ready, connected }) => !ready && !connected && host?.may("remove", player),
  );
  if (!room.needs_ready || !seat) return null;
  return prompt(
    "unready",
    t("prompts.away", { name: model.nameOf(seat.player) }),
    button(t("person.remove"), () => host?.ask("remove", { player: seat.player }), "primary"),
  );
}
