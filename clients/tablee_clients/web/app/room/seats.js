// Who sits where, with the evening's tally.

/** @import { Sitter } from "../games/game.js" */
/** @import { Visit } from "./visit.js" */
import { bubble, pictured, portrait, standing, times } from "../games/pieces.js";
import { art, icon } from "../page/art.js";
import { h } from "../page/dom.js";
import { prefer, preferences } from "../page/preferences.js";
import { closeSheet, openSheet } from "../page/sheet.js";
import { button, choice, field, form, iconButton, submitButton } from "../page/widgets.js";
import { t } from "../phrases/language.js";
import { openPerson } from "./person.js";

const LEVELS = /** @type {const} */ (["easy", "normal", "hard"]);

/** @param {Visit} visit @returns {Sitter[]} */
export function sitters({ room, names, talk }) {
  return room.seats.map((seat, index) => ({
    name: names[index],
    bot: seat.bot,
    away: !seat.connected,
    standIn: seat.stand_in,
    saying: talk.saying(seat.player),
  }));
}

/** @param {Visit} visit */
export function freeSeats({ room, info }) {
  return room.status === "playing" ? 0 : Math.max(0, info.max_seats - room.seats.length);
}

/** @param {Visit} visit */
export function seatList(visit) {
  const { room, info } = visit;
  const playing = room.status === "playing";
  const rows = sitters(visit).map((sitter, index) => {
    const seat = room.seats[index];
    const local = visit.memberFor(seat.player);
    const notes = [
      local &&
        visit.role !== "screen" &&
        (local === visit.member ? t.room.you : t.room.onThisDevice),
      seat.player === room.host && t.room.host,
      standing(sitter),
      room.needs_ready &&
        !playing &&
        !seat.bot &&
        seat.player !== room.host &&
        (seat.ready ? t.room.isReady : t.room.notReady),
    ];
    const arranges = visit.host && !playing && (room.seats.length > 1 || !local);
    const actionable = arranges || (local ? local !== visit.member && !playing : !seat.bot);
    return h(
      "li.chair",
      { key: seat.player, class: sitter.away && "away" },
      portrait(index, sitter),
      h(".who", h("b.name", sitter.name), h("small", notes.filter(Boolean).join(" · "))),
      actionable &&
        iconButton("more", t.person.about(sitter.name), () =>
          openPerson(visit, seat.player, seat.name),
        ),
      room.played > 0 && pictured(".tally", t.room.wins(seat.wins), [art("cup"), seat.wins]),
      bubble(sitter),
    );
  });
  const free = freeSeats(visit);
  const needed = Math.max(0, info.min_seats - room.seats.length);
  const empty = times(Math.min(free, Math.max(1, needed)), () =>
    h(
      "li.chair.free",
      h("span.portrait", icon("plus")),
      needed ? t.room.seatToFill : t.room.freeSeats(free),
    ),
  );
  return h("ol.chairs", rows, empty);
}

export function botLevel() {
  /** @type {[typeof LEVELS[number], string][]} */
  const levels = LEVELS.map((level) => [level, t.room.levels[level]]);
  return choice(t.room.botLevel, levels, preferences.botLevel, (botLevel) => prefer({ botLevel }));
}

/** @param {Visit} visit */
export function seatFillers(visit) {
  const { host, member } = visit;
  if (!freeSeats(visit)) return null;
  return [
    h(
      ".row",
      host &&
        button([icon("plus"), t.room.addBot], () =>
          host.ask("add_bot", { level: preferences.botLevel }),
        ),
      member.seat !== null && button([icon("plus"), t.room.addGuest], () => openGuest(visit)),
    ),
    host && botLevel(),
  ];
}

/** @param {Visit} visit */
function openGuest(visit) {
  /** @param {Record<string, string>} typed */
  function add({ name }) {
    closeSheet();
    visit.guests.add(name.trim());
  }
  openSheet(() => ({
    title: t.room.addGuest,
    content: form(
      add,
      "stack",
      field(t.room.guestName, "name", { required: true, autofocus: true }),
      submitButton(t.door.sit, "primary"),
    ),
  }));
}
