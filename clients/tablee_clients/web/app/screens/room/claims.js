// Asking for a seat from a new browser, answering that, and taking a seat back.

/** @import { RoomModel } from "./model.js" */
import { initial, t } from "../../i18n/language.js";
import { sameName } from "../../table/names.js";
import { closing, confirmFirst, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { button } from "../../ui/widgets.js";
import { openTable } from "../entering.js";
import { prompt } from "./prompt.js";

/** @param {RoomModel} model @param {Wire.ClaimInfo} claim */
function blanks(model, { name, owner }) {
  return { name, owner: model.nameOf(owner), context: initial(model.nameOf(owner)) };
}

/** @param {RoomModel} model */
export function claimToAnswer(model) {
  for (const claim of model.room.claims) {
    const { player } = claim;
    const judge = model.judgeOf(player);
    if (!judge) continue;
    const question = model.memberFor(player)
      ? t("prompts.claimsHere", blanks(model, claim))
      : t("prompts.claims", blanks(model, claim));
    return prompt(
      `claim ${player}`,
      question,
      button(t("page.no"), () => judge.ask("grant", { player, allow: false })),
      button(t("page.yes"), () => judge.ask("grant", { player }), "primary"),
    );
  }
  return null;
}

/** @param {RoomModel} model */
export function ownClaim(model) {
  const { room, member } = model;
  const claim = room.claims.find(({ player }) => player === member.session.player);
  if (!claim) return null;
  // Someone seated whom nobody can answer is soon the host, and can then answer for themself.
  if (room.claims_go_to === "table" || (room.claims_go_to === null && member.seat !== null))
    return prompt("claimed", t("prompts.claimed", blanks(model, claim)));
  if (room.claims_go_to === null) return stranded(model);
  const address = new URL(`#screen/${room.room}`, location.href);
  address.hostname = "localhost";
  return prompt("server", t("prompts.askServer", { address: address.href }), newTableButton(model));
}

/** @param {RoomModel} model */
export function takeBack(model) {
  const holder = model.role !== "screen" && model.whoMay("reclaim");
  if (!holder) return null;
  const name = holder.session.welcome?.name ?? "";
  return prompt(
    "reclaim",
    t("prompts.granted", { name, context: initial(name) }),
    button(t("prompts.reclaim"), () => holder.ask("reclaim", {}), "primary"),
  );
}

/** For someone who may be a player that lost their token. @param {RoomModel} model */
export function seatToClaim(model) {
  const { room, member } = model;
  if (model.role === "screen" || room.schedule) return null;
  const open = room.seats.filter(
    ({ player, state }) => state !== "expelled" && member.wait("claim", player) !== null,
  );
  const own = open.filter(({ name }) => sameName(name, member.session.welcome?.name ?? ""));
  const hasPlace = member.seat !== null || member.may("join");
  if (room.claims_go_to === null && (room.paused || room.status !== "playing"))
    return !hasPlace && stranded(model);
  const seats = own.length || hasPlace ? own : open;
  if (!seats.length)
    return !hasPlace && room.paused && room.claims_go_to !== "table" && stranded(model);
  if (seats.length > 1)
    return prompt(
      "chairs",
      t("prompts.whichSeat"),
      button(t("prompts.chooseSeat"), () => chooseSeat(model)),
    );
  const name = model.nameOf(seats[0].player);
  const text = own.length ? t("prompts.twin", { name }) : t("prompts.away", { name });
  return prompt("chair", text, claimButton(model, seats[0].player));
}

/** @param {RoomModel} model */
function chooseSeat(model) {
  openDialog(() => ({
    title: t("prompts.chooseSeat"),
    content: model.room.seats.map(({ player }) => {
      const way = claimButton(model, player);
      return way && h(".row.seat-choice", h("b.name", model.nameOf(player)), way);
    }),
  }));
}

/** @param {RoomModel} model */
function stranded(model) {
  const text = model.room.status === "playing" ? t("prompts.stranded") : t("prompts.deserted");
  return prompt("stranded", text, newTableButton(model));
}

/** @param {RoomModel} model */
export function newTableButton({ member, room }) {
  return button(t("room.newTable"), () => openTable(member.session, room.game, false));
}

/** The way to ask for a seat or, while it is still kept for its player, how long that lasts.
 * @param {RoomModel} model @param {string} player */
export function claimButton({ member }, player) {
  const wait = member.wait("claim", player);
  if (wait === null) return null;
  if (wait > 0) return h("small", t("prompts.claimIn", { seconds: wait }));
  return button(
    t("prompts.claim"),
    closing(() => member.ask("claim", { player })),
    "primary",
  );
}

/** For someone who is away from their own device, or whose shared one has changed.
 * @param {RoomModel} model @param {Wire.SeatInfo} seat */
export function playHereButton(model, { player, name, claim_ms }) {
  const { room, member, guests } = model;
  const awaited = room.status === "playing" && !room.stand_ins;
  if (awaited || member.seat === null || typeof claim_ms !== "number") return null;
  const means = t("prompts.playHereMeans", { name: model.nameOf(player) });
  const confirm = () => confirmFirst(t("prompts.playHere"), means, () => guests.add(name, player));
  const asked = room.claims.some(
    (claim) => claim.owner === player && model.memberFor(claim.player),
  );
  return !asked && member.secondsLeft(claim_ms) === 0 && button(t("prompts.playHere"), confirm);
}
