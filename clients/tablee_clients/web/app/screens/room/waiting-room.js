// A room between matches: waiting for the first, or after any.

/** @import { RoomModel } from "./model.js" */
import { gameOf } from "../../games/catalog.js";
import { initial, list, t } from "../../i18n/language.js";
import { preferences } from "../../platform/storage.js";
import { h, icon } from "../../ui/dom.js";
import { button, once, panel } from "../../ui/widgets.js";
import { reactions } from "./chat.js";
import { invitation } from "./invitation.js";
import { roomPrompt } from "./prompts.js";
import { resultPanel } from "./result.js";
import { freeSeats, seatFillers, seatList } from "./seats.js";
import { setup } from "./setup.js";

/** @param {RoomModel} model */
export function waitingRoom(model) {
  const { room, timeline } = model;
  const advice = gameOf(room.game)?.betweenMatches(room.played);
  const result = timeline.shown?.result;
  const screen = model.role === "screen";
  const seats = panel(
    room.played ? t("room.tally", { count: room.played }) : t("room.seats"),
    seatList(model),
    advice && h("p.quiet", advice),
    seatFillers(model),
    !screen && reactions(model),
  );
  const invite = h("section.panel.stack.invite", h("h2", t("room.invite")), invitation(model));
  const outcome = result && resultPanel(model, result);
  // Whoever must bring the others, or has the room's attention, shows the QR code first.
  const inviting = !outcome && (model.host || screen);
  const first = [outcome, inviting && invite, !screen && seats];
  const second = screen
    ? [seats, !inviting && invite, setup(model)]
    : [setup(model), !inviting && invite];
  return [
    h(".columns", h(".stack", first), h(".stack", second)),
    h(".next", { tabindex: -1 }, roomPrompt(model), nextStep(model)),
  ];
}

/** @param {RoomModel} model */
function nextStep(model) {
  const { room, host, member, seated } = model;
  if (member.seat === null && model.role !== "screen" && freeSeats(model)) {
    return button(t("room.takeSeat"), () => member.ask("join", {}), "primary");
  }
  if (!room.seats.length) return h("p.waiting", t("room.waitingForPlayers"));

  // The host says ready by starting.
  const unready = room.seats
    .filter(({ ready, player }) => room.needs_ready && !ready && player !== room.host)
    .map(({ player }) => player);
  if (host && !unready.length) return startButton(model, host);

  /** @param {boolean} ready */
  const say = (ready) => Promise.all(seated.map((local) => local.ask("ready", { ready })));
  if (unready.some((player) => model.memberFor(player))) {
    return button([icon("check"), t("room.ready")], () => say(true), "primary");
  }
  const hostName = model.nameOf(room.host);
  const waiting = unready.length
    ? t("room.waitingFor", { names: list(unready.map((player) => model.nameOf(player))) })
    : hostName
      ? t("room.waitingForHost", { name: hostName, context: initial(hostName) })
      : t("room.waitingForAnyHost");
  const mayRetract = room.needs_ready && !host && seated.length > 0;
  return [h("p.waiting", waiting), mayRetract && button(t("room.unready"), () => say(false))];
}

/** Bots take the seats that the game cannot do without.
 * @param {RoomModel} model @param {RoomModel["member"]} host */
function startButton({ room, info }, host) {
  const missing = info.min_seats - room.seats.length;
  async function start() {
    const level = preferences.botLevel;
    for (let bot = 0; bot < missing; bot++) await host.ask("add_bot", { level });
    await host.ask("start", {});
  }
  const verb = room.status === "finished" ? t("room.again") : t("room.start");
  const label = missing > 0 ? t("room.startWithBots", { count: missing }) : verb;
  return button([icon("play"), label], once(start), "primary", { key: "start" });
}
