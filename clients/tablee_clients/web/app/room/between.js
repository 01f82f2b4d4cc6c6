// A room between matches: waiting for the first, or after any.

/** @import { Visit } from "./visit.js" */
import { icon } from "../page/art.js";
import { h } from "../page/dom.js";
import { preferences } from "../page/preferences.js";
import { button, panel } from "../page/widgets.js";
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
  const seats = panel(
    room.played ? t.room.tally(room.played) : t.room.seats,
    seatList(visit),
    game.evening && h("p.quiet", game.evening(room.played)),
    seatFillers(visit),
    visit.role !== "screen" && reactions(visit),
  );
  const invite = h("section.panel.stack.invite", h("h2", t.room.invite), invitation(visit));
  const outcome = result && resultPanel(visit, result);
  const columns =
    visit.role === "screen"
      ? [outcome || invite, [seats, outcome && invite, setup(visit)]]
      : [[outcome, visit.host && !outcome ? [invite, seats] : [seats, invite]], setup(visit)];
  return [
    h(
      ".columns",
      columns.map((column) => h(".stack", column)),
    ),
    h(".next", { tabindex: -1 }, call(visit), nextStep(visit)),
  ];
}

/** @param {Visit} visit */
function nextStep(visit) {
  const { room, host, member, info, names } = visit;
  const words = t.room;
  const missing = Math.max(0, info.min_seats - room.seats.length);
  const unready = room.needs_ready
    ? room.seats.filter((seat) => !seat.ready && seat.player !== room.host)
    : [];
  const ours = unready.flatMap(({ player }) => visit.memberFor(player) ?? []);
  /** @param {boolean} ready */
  const sayReady = (ready) =>
    Promise.all(visit.seated.map((local) => local.ask("ready", { ready })));
  async function start() {
    for (let bot = 0; bot < missing; bot++)
      await host?.ask("add_bot", { level: preferences.botLevel });
    await host?.ask("start", {});
  }

  if (member.seat === null && visit.role !== "screen" && freeSeats(visit)) {
    return button(words.takeSeat, () => member.ask("join", {}), "primary");
  }
  if (ours.length) return button([icon("check"), words.ready], () => sayReady(true), "primary");
  if (host && !unready.length && room.seats.length) {
    const label = missing
      ? words.startWithBots(missing)
      : room.status === "finished"
        ? words.again
        : words.start;
    return button([icon("play"), label], start, "primary", { key: "start" });
  }
  const awaited = unready.length
    ? list(unready.map((seat) => names[room.seats.indexOf(seat)]))
    : "";
  return [
    h(
      "p.waiting",
      awaited
        ? words.waitingFor(awaited)
        : room.seats.length
          ? words.waitingForHost(visit.nameOf(room.host))
          : words.waitingForPlayers,
    ),
    room.needs_ready &&
      !host &&
      visit.seated.length > 0 &&
      button(words.unready, () => sayReady(false)),
  ];
}
