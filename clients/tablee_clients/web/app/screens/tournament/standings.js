// Who has come and, once there are points, who leads.

/** @import { Child } from "../../ui/dom.js" */
/** @import { TournamentModel } from "./model.js" */
import { t } from "../../i18n/language.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { button, panel } from "../../ui/widgets.js";
import { decimal, scoreOf } from "./words.js";

/** Past so many people, a phone shows the leaders and its owner's neighbours. */
const SHOWN_WHOLE = 20;
const LEADERS = 10;

/** @param {Wire.TournamentPush} tournament */
export function isRanked({ standings }) {
  return standings.some(({ points }) => points > 0);
}

/** @param {Wire.TournamentPush} tournament */
export function present({ standings }) {
  return standings.filter(({ state }) => state === "entered");
}

/** @param {TournamentModel} model */
export function standingsPanel(model) {
  const { tournament, own } = model;
  const { status, standings, duplicate } = tournament;
  if (status === "waiting") {
    const come = present(tournament);
    return panel(t("tournament.entrants", { count: come.length }), entrantList(model, come));
  }
  const at = own ? standings.indexOf(own) : 0;
  const shown = standings.filter(
    (_, index) => standings.length <= SHOWN_WHOLE || index < LEADERS || Math.abs(index - at) <= 1,
  );
  const whole = () => ({
    title: t("tournament.standings"),
    content: standingsTable(model, model.tournament.standings),
  });
  return panel(
    t("tournament.standings"),
    duplicate && status === "playing" && h("p.quiet", t("tournament.countsLater")),
    standingsTable(model, shown),
    shown.length < standings.length && button(t("tournament.showAll"), () => openDialog(whole)),
  );
}

/** @param {TournamentModel} model @param {Wire.TournamentStanding[]} people */
export function entrantList({ names, session }, people) {
  if (!people.length) return h("p.quiet", t("home.nobodyYet"));
  return h(
    "ul.entrants",
    people.map(({ player, program }) =>
      h(
        "li.name",
        { key: player, class: player === session.player && "own" },
        names.get(player),
        program && h("small", " · ", t("room.program")),
      ),
    ),
  );
}

/** @param {TournamentModel} model @param {Wire.TournamentStanding[]} lines */
export function standingsTable({ tournament, names, session }, lines) {
  const ranked = isRanked(tournament);
  const tieBreak = t.wording("tournament.columns.opponents");
  const headings = [
    t("ranking.columns.rank"),
    t("ranking.columns.player"),
    tournament.duplicate ? t("tournament.columns.score") : t("tournament.columns.points"),
    h("abbr", { title: tieBreak.help }, tieBreak.label),
  ];
  const rows = lines.map((line) => {
    const { player, rank, state, opponents, program } = line;
    const away = state !== "entered" && tournament.status !== "finished";
    const notes = [program && t("room.program"), away && t(`tournament.states.${state}`)];
    return {
      key: player,
      own: player === session.player,
      before: ranked ? rank : "–",
      name: names.get(player),
      note: notes.filter(Boolean).join(" · "),
      after: ranked ? [h("b", scoreOf(line)), h("small", decimal(opponents))] : ["–", "–"],
    };
  });
  return board(headings, rows);
}

/**
 * A table of people, in which the name alone gives way on a narrow screen.
 * @param {Child[]} headings
 * @param {{key: string, own: boolean, before: Child, name: Child, note?: Child, after: Child[]}[]} rows
 */
export function board(headings, rows) {
  const body = rows.map(({ key, own, before, name, note, after }) =>
    h(
      "tr",
      { key, class: own && "own" },
      h("td", before),
      h("th", { scope: "row" }, h(".entrant", h("span.name", name), note && h("small.name", note))),
      after.map((cell) => h("td", cell)),
    ),
  );
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table.standings", h("thead", h("tr", head)), h("tbody", body));
}
