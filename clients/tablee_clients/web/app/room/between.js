// A room between matches: waiting for the first, or after any.

/** @import { Visit } from "./visit.js" */
import { icon } from "../page/art.js";
import { h } from "../page/dom.js";
import { preferences } from "../page/preferences.js";
import { button, once, panel } from "../page/widgets.js";
import { list, t } from "../phrases/language.js";
import { call } from "./calls.js";
import { invitation } from "./invitation.js";
import { resultPanel } from "./result.js";
import { freeSeats, seatFillers, seatList } from "./seats.js";
import { setup } from "./setup.js";
import { reactions } from "./talk.js";

/** @param {Visit} visit */
export function between(visit) {
  const { room, game, timeline } = visit;
  const result = timeline.shown?.result;
  const screen = visit.role === "screen";
  const seats = panel(
    room.played ? t.room.tally(room.played) : t.room.seats,
    seatList(visit),
    game.evening && h("p.quiet", game.evening(room.played)),
    seatFillers(visit),
    !screen && reactions(visit),
  );
  const invite = h("section.panel.stack.invite", h("h2", t.room.invite), invitation(visit));
  const outcome = result && resultPanel(visit, result);
  // Whoever must bring the others, or has the room's attention, shows the QR code first.
  const inviting = !outcome && (visit.host || screen);
  const first = [outcome, inviting && invite, !screen && seats];
  const second = screen
    ? [seats, !inviting && invite, setup(visit)]
    : [setup(visit), !inviting && invite];
  return [
    h(".columns", h(".stack", first), h(".stack", second)),
    h(".next", { tabindex: -1 }, call(visit), nextStep(visit)),
  ];
}

/** @param {Visit} visit */
function nextStep(visit) {
  const { room, host, member, seated } = visit;
  const words = t.room;
  if (member.seat === null && visit.role !== "screen" && freeSeats(visit)) {
    return button(words.takeSeat, () => member.ask("join", {}), "primary");
  }
  if (!room.seats.length) return h("p.waiting", words.waitingForPlayers);

  // The host says ready by starting.
  const unready = room.seats
    .filter(({ ready, player }) => room.needs_ready && !ready && player !== room.host)
    .map(({ player }) => player);
  if (host && !unready.length) return startButton(visit, host);

  /** @param {boolean} ready */
  const say = (ready) => Promise.all(seated.map((local) => local.ask("ready", { ready })));
  if (unready.some((player) => visit.memberFor(player))) {
    return button([icon("check"), words.ready], () => say(true), "primary");
  }
  const waiting = unready.length
    ? words.waitingFor(list(unready.map((player) => visit.nameOf(player))))
    : words.waitingForHost(visit.nameOf(room.host));
  const mayRetract = room.needs_ready && !host && seated.length > 0;
  return [h("p.waiting", waiting), mayRetract && button(words.unready, () => say(false))];
}

/** Bots take the seats that the game cannot do without.
 * @param {Visit} visit @param {Visit["member"]} host */
function startButton({ room, info }, host) {
  const missing = info.min_seats - room.seats.length;
  async function start() {
    const level = preferences.botLevel;
    for (let bot = 0; bot < missing; bot++) await host.ask("add_bot", { level });
    await host.ask("start", {});
  }
  const verb = room.status === "finished" ? t.room.again : t.room.start;
  const label = missing > 0 ? t.room.startWithBots(missing) : verb;
  return button([icon("play"), label], once(start), "primary", { key: "start" });
}
