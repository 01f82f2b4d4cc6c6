// What the table needs someone on this device to know or decide: the most pressing, one at a time.

/** @import { Child } from "../../ui/dom.js" */
/** @import { RoomModel } from "./model.js" */
import { initial, list, t } from "../../i18n/language.js";
import { redraw } from "../../platform/redraw.js";
import { closing } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { button } from "../../ui/widgets.js";

/** @param {RoomModel} model */
export function roomPrompt(model) {
  const playing = model.room.status === "playing";
  return (
    claim(model) ||
    (playing && (comeBack(model) || vote(model) || absence(model))) ||
    emptyChair(model)
  );
}

/** @param {string} key @param {string} text @param {Child[]} answers */
function ask(key, text, ...answers) {
  return h(".room-prompt", { key }, h("p", { role: "status" }, text), answers);
}

/** @param {RoomModel} model */
function claim(model) {
  for (const { player, name, owner } of model.room.claims) {
    const blanks = { name, owner: model.nameOf(owner), context: initial(model.nameOf(owner)) };
    if (model.memberFor(player)) return ask("claimed", t("prompts.claimed", blanks));
    const judge = model.host ?? (owner === model.room.host && model.seated[0]);
    if (!judge) continue;
    return ask(
      `claim ${player}`,
      t("prompts.claims", blanks),
      button(t("page.no"), () => judge.ask("grant", { player, allow: false })),
      button(t("page.yes"), () => judge.ask("grant", { player }), "primary"),
    );
  }
  return null;
}

/** @param {RoomModel} model */
function comeBack({ room, seated, names }) {
  const replaced = seated.find(({ seat }) => room.seats[seat ?? -1]?.stand_in);
  if (!replaced) return null;
  return ask(
    "back",
    t("prompts.stoodIn", { name: names[replaced.seat ?? -1] }),
    button(t("prompts.takeOver"), () => replaced.ask("join", {}), "primary"),
  );
}

/** @param {RoomModel} model @param {boolean} agree */
export function giveUp(model, agree) {
  const voters = model.members.filter((member) => member.seat !== null || member === model.host);
  return Promise.all(voters.map((member) => member.ask("give_up", { agree })));
}

/** @param {RoomModel} model */
function vote(model) {
  const voters = model.room.seats.filter((seat) => seat.gives_up);
  const ballot = voters.map(({ player }) => player).join();
  if (!voters.length || !model.seated.length || ballot === model.declinedVote) return null;
  const text = t("prompts.givesUp", {
    names: list(voters.map(({ player }) => model.nameOf(player))),
    count: voters.length,
  });
  function decline() {
    model.declinedVote = ballot;
    redraw();
  }
  if (voters.some(({ player }) => model.memberFor(player))) {
    return ask(
      "voted",
      text,
      button(t("prompts.playOn"), () => giveUp(model, false)),
    );
  }
  return ask(
    "vote",
    text,
    button(t("prompts.playOn"), decline),
    button(t("prompts.agree"), () => giveUp(model, true)),
  );
}

/** @param {RoomModel} model */
function absence(model) {
  const { room, timeline, seated, names } = model;
  if (room.paused) return model.role === "screen" && ask("paused", t("prompts.paused"));
  const turn = timeline.shown?.turn ?? -1;
  const absent = room.seats[turn];
  if (room.rated || !absent || absent.stand_in || absent.stand_in_ms === null || !seated.length)
    return null;
  const wait = model.secondsLeft(absent.stand_in_ms);
  const summon = () => seated[0].ask("stand_in", { player: absent.player });
  return ask(
    "away",
    t("prompts.away", { name: names[turn] }),
    wait > 0
      ? h("small", t("prompts.botIn", { seconds: wait }))
      : button(t("prompts.callStandIn"), summon, "primary"),
  );
}

/** For a watcher who may be a player that lost their token. @param {RoomModel} model */
function emptyChair(model) {
  const { room, member } = model;
  if (member.seat !== null || model.role === "screen") return null;
  const absent = room.seats.filter((seat) => typeof seat.claim_ms === "number");
  const seat = absent.find(({ name }) => name === member.session.welcome?.name) ?? absent[0];
  return (
    seat &&
    ask("chair", t("prompts.away", { name: model.nameOf(seat.player) }), claimButton(model, seat))
  );
}

/** The way to ask for a seat or, while it is still kept for its player, how long that lasts.
 * @param {RoomModel} model @param {Wire.SeatInfo} seat */
export function claimButton(model, { player, claim_ms }) {
  if (typeof claim_ms !== "number") return null;
  const wait = model.secondsLeft(claim_ms);
  if (wait > 0) return h("small", t("prompts.claimIn", { seconds: wait }));
  return button(
    t("prompts.claim"),
    closing(() => model.member.ask("claim", { player })),
  );
}
