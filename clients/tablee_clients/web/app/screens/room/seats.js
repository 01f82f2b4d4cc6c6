// Who sits where, with the evening's tally.

/** @import { Occupant } from "../../table/pieces.js" */
/** @import { RoomModel } from "./model.js" */
import { t } from "../../i18n/language.js";
import { preferences } from "../../platform/storage.js";
import { sameName } from "../../table/names.js";
import { bubble, face, pictured, standing, times } from "../../table/pieces.js";
import { closeDialog, openDialog } from "../../ui/dialog.js";
import { art, h, icon } from "../../ui/dom.js";
import { button, field, form, iconButton, submitButton } from "../../ui/widgets.js";
import { botLevel } from "../entering.js";
import { openPerson } from "./person.js";

/** @param {RoomModel} model @returns {Occupant[]} */
export function occupants({ room, names, chat }) {
  return room.seats.map((seat, index) => ({
    name: names[index],
    bot: seat.bot,
    program: seat.program,
    portrait: seat.portrait,
    away: !seat.connected,
    standIn: seat.stand_in && room.status === "playing",
    gone: ["left", "barred", "expelled"].find((state) => state === seat.state),
    saying: chat.saying(seat.player),
  }));
}

/** @param {RoomModel} model */
function freeSeats({ room, info, occupied }) {
  return room.status === "playing" || room.schedule
    ? 0
    : Math.max(0, info.max_seats - occupied.length);
}

/** A host with no seat, such as a shared screen. @param {RoomModel} model */
function seatlessHost({ room, host }) {
  if (!room.host || room.seats.some(({ player }) => player === room.host)) return null;
  const notes = [host && t("room.thisScreen"), t("room.host"), !room.host_name && t("room.away")];
  return h(
    "li.seatless",
    h("span.portrait", icon("screen")),
    h(
      ".who",
      h("b.name", room.host_name ?? t("screen.title")),
      h("small", notes.filter(Boolean).join(" · ")),
    ),
  );
}

/** @param {RoomModel} model */
export function seatList(model) {
  const { room, info } = model;
  const playing = room.status === "playing";
  const rows = occupants(model).map((occupant, index) => {
    const seat = room.seats[index];
    if (seat.state === "vacant") return null;
    const local = model.memberFor(seat.player);
    const notes = [
      local &&
        model.role !== "screen" &&
        (local === model.member ? t("room.you") : t("room.onThisDevice")),
      seat.player === room.host && t("room.host"),
      standing(occupant),
      room.needs_ready &&
        !playing &&
        !seat.bot &&
        !seat.invited &&
        seat.player !== room.host &&
        (seat.ready ? t("room.isReady") : t("room.notReady")),
    ];
    const arranges = model.host && !playing && (room.seats.length > 1 || !local);
    const actionable = arranges || (local ? local !== model.member && !playing : !seat.bot);
    return h(
      "li.chair",
      { key: seat.player, class: occupant.away && "away" },
      face(index, occupant),
      h(".who", h("b.name", occupant.name), h("small", notes.filter(Boolean).join(" · "))),
      actionable &&
        iconButton("more", t("person.about", { name: occupant.name }), () =>
          openPerson(model, seat.player, seat.name),
        ),
      room.played > 0 &&
        pictured(".tally", t("room.wins", { count: seat.wins }), [art("cup"), seat.wins]),
      bubble(occupant),
    );
  });
  const free = freeSeats(model);
  const needed = Math.max(0, info.min_seats - model.occupied.length);
  const empty = times(Math.min(free, Math.max(1, needed)), () =>
    h(
      "li.chair.free",
      h("span.portrait", icon("plus")),
      needed ? t("room.seatToFill") : t("room.freeSeats", { count: free }),
    ),
  );
  return h("ol.chairs", rows, empty, seatlessHost(model));
}

/** @param {RoomModel} model */
export function seatFillers(model) {
  const { host, member } = model;
  if (!freeSeats(model)) return null;
  return [
    h(
      ".row",
      host?.may("add_bot") &&
        button([icon("plus"), t("room.addBot")], () =>
          host.ask("add_bot", { level: preferences.botLevel }),
        ),
      member.seat !== null && button([icon("plus"), t("room.addGuest")], () => openGuest(model)),
    ),
    host && botLevel(),
    host?.may("add_bot") && model.programs.draw(),
  ];
}

/** @param {RoomModel} model */
function openGuest(model) {
  /** @param {Record<string, string>} typed */
  function add({ name }) {
    closeDialog();
    const own = model.room.seats.find(
      (seat) => typeof seat.claim_ms === "number" && sameName(seat.name, name.trim()),
    );
    model.guests.add(name.trim(), own?.player);
  }
  openDialog(() => ({
    title: t("room.addGuest"),
    content: form(
      add,
      "stack",
      field(t.wording("room.guestName"), "name", { required: true, autofocus: true }),
      submitButton(t("login.sit"), "primary"),
    ),
  }));
}
