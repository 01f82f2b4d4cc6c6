// One's own tables and the listed ones, with those where one is awaited or can sit first.

/** @import { Session } from "../../session/session.js" */
/** @import { Lobby } from "../lobby.js" */
import { t } from "../../i18n/language.js";
import { about } from "../../platform/about.js";
import { openDialog } from "../../ui/dialog.js";
import { h, icon } from "../../ui/dom.js";
import { link } from "../../ui/widgets.js";
import { codeForm } from "../entering.js";
import { ownRoom, ownTournament } from "../lists.js";

/** The profile has the rest. */
const OWN_ROOMS = 3;

/** @param {Session} session @param {Lobby} lobby @param {Wire.History | null} history */
export function tablesPanel(session, lobby, history) {
  const { rooms = [], tournaments = [] } = history ?? {};
  const running = tournaments
    .filter(({ status, state }) => status !== "finished" && state !== "removed")
    .slice(0, OWN_ROOMS)
    .map((own) => ownTournament(session, own));
  const own = rooms
    .filter(({ status }) => status !== "finished")
    .sort((a, b) => +!!b.your_turn - +!!a.your_turn)
    .slice(0, OWN_ROOMS);
  const listed = lobby.rooms.filter(({ room }) => !own.some((mine) => mine.room === room));
  /** @param {string} wanted */
  const ownRows = (wanted) =>
    own.filter(({ status }) => status === wanted).map((room) => ownRoom(session, room));
  /** @param {boolean} free */
  const listedRows = (free) =>
    listed
      .filter(({ free_seats }) => free_seats > 0 === free)
      .map((listing) => {
        const mine = rooms.find(({ room }) => room === listing.room);
        return mine ? ownRoom(session, mine) : lobby.row(listing, actions(listing));
      });
  const askCode = () =>
    openDialog(() => ({ title: t("home.haveCode"), content: codeForm("room", true) }));
  return h(
    "section.panel.tables",
    h(
      ".heading",
      h("h2", about?.public ? t("home.openTables") : t("home.houseTables")),
      h("button.text-button", { type: "button", onclick: askCode }, t("home.haveCode")),
    ),
    lobby.list(
      [running, ownRows("playing"), listedRows(true), ownRows("waiting"), listedRows(false)].flat(),
    ),
  );
}

/** @param {Wire.Listing} listing */
function actions({ room, free_seats }) {
  const watch = { href: `#watch/${room}`, "aria-label": t("home.watch"), title: t("home.watch") };
  return [
    free_seats > 0 && link(t("home.join"), room, "primary"),
    h("a.icon-button", watch, icon("eye")),
  ];
}
