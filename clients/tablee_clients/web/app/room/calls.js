// What the table needs someone on this device to know or decide: the most pressing, one at a time.

/** @import { Child } from "../page/dom.js" */
/** @import { Visit } from "./visit.js" */
import { h } from "../page/dom.js";
import { redraw } from "../page/redraw.js";
import { closing } from "../page/sheet.js";
import { button } from "../page/widgets.js";
import { list, t } from "../phrases/language.js";

/** @param {Visit} visit */
export function call(visit) {
  const playing = visit.room.status === "playing";
  return (
    claim(visit) ||
    (playing && (comeBack(visit) || vote(visit) || absence(visit))) ||
    emptyChair(visit)
  );
}

/** @param {string} key @param {string} text @param {Child[]} answers */
function ask(key, text, ...answers) {
  return h(".call", { key }, h("p", { role: "status" }, text), answers);
}

/** @param {Visit} visit */
function claim(visit) {
  for (const { player, name, owner } of visit.room.claims) {
    if (visit.memberFor(player)) return ask("claimed", t.calls.claimed(visit.nameOf(owner)));
    const judge = visit.host ?? (owner === visit.room.host && visit.seated[0]);
    if (!judge) continue;
    return ask(
      `claim ${player}`,
      t.calls.claims(name, visit.nameOf(owner)),
      button(t.page.no, () => judge.ask("grant", { player, allow: false })),
      button(t.page.yes, () => judge.ask("grant", { player }), "primary"),
    );
  }
  return null;
}

/** @param {Visit} visit */
function comeBack({ room, seated, names }) {
  const replaced = seated.find(({ seat }) => room.seats[seat ?? -1]?.stand_in);
  if (!replaced) return null;
  return ask(
    "back",
    t.calls.stoodIn(names[replaced.seat ?? -1]),
    button(t.calls.takeOver, () => replaced.ask("join", {}), "primary"),
  );
}

/** @param {Visit} visit @param {boolean} agree */
export function giveUp(visit, agree) {
  const voters = visit.members.filter((member) => member.seat !== null || member === visit.host);
  return Promise.all(voters.map((member) => member.ask("give_up", { agree })));
}

/** The votes that this device has answered with "play on". */
let declined = "";

/** @param {Visit} visit */
function vote(visit) {
  const voters = visit.room.seats.filter((seat) => seat.gives_up);
  const ballot = `${visit.room.match_id} ${voters.map(({ player }) => player)}`;
  if (!voters.length) declined = "";
  if (!voters.length || !visit.seated.length || ballot === declined) return null;
  const text = t.calls.givesUp(
    list(voters.map(({ player }) => visit.nameOf(player))),
    voters.length,
  );
  function decline() {
    declined = ballot;
    redraw();
  }
  if (voters.some(({ player }) => visit.memberFor(player))) {
    return ask(
      "voted",
      text,
      button(t.calls.playOn, () => giveUp(visit, false)),
    );
  }
  return ask(
    "vote",
    text,
    button(t.calls.playOn, decline),
    button(t.calls.agree, () => giveUp(visit, true)),
  );
}

/** @param {Visit} visit */
function absence(visit) {
  const { room, timeline, seated, names } = visit;
  if (room.paused) return visit.role === "screen" && ask("paused", t.calls.paused);
  const turn = timeline.shown?.turn ?? -1;
  const absent = room.seats[turn];
  if (room.rated || !absent || absent.stand_in || absent.stand_in_ms === null || !seated.length)
    return null;
  const wait = visit.secondsLeft(absent.stand_in_ms);
  const summon = () => seated[0].ask("stand_in", { player: absent.player });
  return ask(
    "away",
    t.calls.away(names[turn]),
    wait > 0 ? h("small", t.calls.botIn(wait)) : button(t.calls.callStandIn, summon, "primary"),
  );
}

/** For a watcher who may be a player that lost their token. @param {Visit} visit */
function emptyChair(visit) {
  const { room, member } = visit;
  if (member.seat !== null || visit.role === "screen") return null;
  const absent = room.seats.filter((seat) => typeof seat.claim_ms === "number");
  const seat = absent.find(({ name }) => name === member.connection.welcome?.name) ?? absent[0];
  return seat && ask("chair", t.calls.away(visit.nameOf(seat.player)), claimButton(visit, seat));
}

/** The way to ask for a seat or, while it is still kept for its player, how long that lasts.
 * @param {Visit} visit @param {Wire.SeatInfo} seat */
export function claimButton(visit, { player, claim_ms }) {
  if (typeof claim_ms !== "number") return null;
  const wait = visit.secondsLeft(claim_ms);
  if (wait > 0) return h("small", t.calls.claimIn(wait));
  return button(
    t.calls.claim,
    closing(() => visit.member.ask("claim", { player })),
  );
}
