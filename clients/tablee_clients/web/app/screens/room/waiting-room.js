// A room between matches: waiting for the first, or after any.

/** @import { RoomModel } from "./model.js" */
import { gameOf } from "../../games/catalog.js";
import { initial, list, t } from "../../i18n/language.js";
import { preferences } from "../../platform/storage.js";
import { h, icon } from "../../ui/dom.js";
import { saveTextInputs } from "../../ui/text-input.js";
import { button, panel } from "../../ui/widgets.js";
import { reactions } from "./chat.js";
import { newTableButton } from "./claims.js";
import { invitation, unlistedNotice } from "./invitation.js";
import { roomPrompt } from "./prompts.js";
import { resultBanner, resultDetails } from "./result.js";
import { seatFillers, seatList } from "./seats.js";
import { setup } from "./setup.js";

/** @param {RoomModel} model */
export function waitingRoom(model) {
  const { room } = model;
  const result = model.lastMatch.summary;
  const advice = gameOf(room.game)?.betweenMatches(room.series);
  const screen = model.role === "screen";
  const seats = panel(
    room.played ? t("room.tally", { count: room.played }) : t("room.seats"),
    seatList(model),
    advice && h("p.quiet", advice),
    seatFillers(model),
    !screen && reactions(model),
  );
  const invite = h(
    "section.panel.stack.invite",
    h("h2", t("room.invite")),
    invitation(model),
    unlistedNotice(model),
  );
  const banner = result && resultBanner(model, result);
  // Whoever must bring the others, or has the room's attention, shows the QR code first.
  const inviting = !banner && (model.host || screen);
  const first = [
    screen && banner,
    banner && resultDetails(model, result),
    inviting && invite,
    !screen && seats,
  ];
  const second = screen
    ? [seats, !inviting && invite, setup(model)]
    : [setup(model), !inviting && invite];
  // The next step is drawn at the foot, and comes right after the result for a keyboard.
  return [
    !screen && banner,
    h(".next", { tabindex: -1 }, roomPrompt(model), nextStep(model)),
    h(".columns", h(".stack", first), h(".stack", second)),
  ];
}

/** @param {RoomModel} model */
function nextStep(model) {
  const { room, host, member, seated } = model;
  if (member.seat === null && model.role !== "screen") {
    if (member.may("join"))
      return button(t("room.takeSeat"), () => member.ask("join", {}), "primary");
    if (!host && !seated.length)
      return (
        room.claims_go_to !== null && [h("p.waiting", t("room.noSeat")), newTableButton(model)]
      );
  }
  if (!model.occupied.length) return h("p.waiting", t("room.waitingForPlayers"));

  // The host says ready by starting.
  const unready = room.seats
    .filter(({ ready, player }) => room.needs_ready && !ready && player !== room.host)
    .map(({ player }) => player);
  const missing = model.info.min_seats - model.occupied.length;
  if (host?.may(missing > 0 ? "add_bot" : "start") && !unready.length)
    return startButton(model, host, missing);

  /** @param {boolean} ready */
  const say = (ready) => Promise.all(seated.map((local) => local.ask("ready", { ready })));
  if (unready.some((player) => model.memberFor(player))) {
    return button([icon("check"), t("room.ready")], () => say(true), "primary");
  }
  const hostName = model.nameOf(room.host) ?? room.host_name;
  const hostSeat = room.seats.find(({ player }) => player === room.host);
  const hostIsAway = hostSeat ? !hostSeat.connected : room.host_name === null;
  const waiting = hostIsAway
    ? t("room.hostIsAway")
    : unready.length
      ? t("room.waitingFor", { names: list(unready.map((player) => model.nameOf(player))) })
      : hostName
        ? t("room.waitingForHost", { name: hostName, context: initial(hostName) })
        : t("room.waitingForAnyHost");
  const mayRetract = room.needs_ready && !host && seated.length > 0;
  return [h("p.waiting", waiting), mayRetract && button(t("room.unready"), () => say(false))];
}

/** Bots take the seats that the game cannot do without.
 * @param {RoomModel} model @param {RoomModel["member"]} host @param {number} missing */
function startButton({ room, options }, host, missing) {
  async function start() {
    if (!(await saveTextInputs())) return;
    await options.settled;

    const level = preferences.botLevel;
    for (let bot = 0; bot < missing; bot++) await host.ask("add_bot", { level });
    await host.ask("start", {});
  }
  const verb = room.status === "finished" ? t("room.again") : t("room.start");
  const label = missing > 0 ? t("room.startWithBots", { count: missing }) : verb;
  return button([icon("play"), label], start, "primary", { key: "start" });
}
