// What happened at each table of a stage and, in duplicate, what the others did with your cards.

/** @import { TournamentModel } from "./model.js" */
import { Refusal } from "../../../sdk/errors.js";
import { explain, list, t } from "../../i18n/language.js";
import { go, noteInHistory } from "../../platform/navigation.js";
import { redraw } from "../../platform/redraw.js";
import { asRefusal } from "../../session/session.js";
import { tellApart } from "../../table/names.js";
import { times } from "../../table/pieces.js";
import { sideName, signed } from "../../table/podium.js";
import { h } from "../../ui/dom.js";
import { button, iconButton, panel, visuallyHidden } from "../../ui/widgets.js";
import { board } from "./standings.js";
import { decimal, inPoints } from "./words.js";

/** A stage's are asked for only when they are opened: a full hall would ask all at once. */
export class Results {
  /** The stage that is open, which Back from a replay finds again. @type {number | null} */
  #stage = history.state?.stage ?? null;
  /** The latest request, and for which state of the tournament.
   * @type {{key: string, reply: Wire.StageResults | Refusal | null} | null} */
  #asked = null;
  #model;

  /** @param {TournamentModel} model */
  constructor(model) {
    this.#model = model;
  }

  /** Call it after each push. */
  async refresh() {
    const [stage, { tournament }] = [this.#stage, this.#model];
    const key = `${stage} ${tournament.status === "playing" && stage === tournament.stage}`;
    if (stage === null || (key === this.#asked?.key && !(this.#asked.reply instanceof Refusal)))
      return;
    const asked = (this.#asked = { key, reply: null });
    const reply = await this.#model.ask("stage_results", { stage }).catch(asRefusal);
    Object.assign(asked, { reply });
  }

  panel() {
    const { tournament, own } = this.#model;
    const { status, stage, duplicate, tables } = tournament;
    const begun = !duplicate && tables.some(({ played }) => played > 0);
    const stages =
      status === "waiting" || !tables.length
        ? 0
        : status !== "playing" || begun
          ? stage
          : stage - 1;
    return (
      stages > 0 &&
      panel(
        t("tournament.results.title"),
        duplicate && own && h("p.quiet", t("tournament.results.pitch")),
        h(
          ".stages",
          times(stages, (index) => this.#opener(index + 1)),
        ),
        this.#stage !== null && this.#content(),
      )
    );
  }

  /** @param {number} stage */
  #opener(stage) {
    const open = stage === this.#stage;
    const toggle = () => {
      [this.#stage, this.#asked] = [open ? null : stage, null];
      noteInHistory({ stage: this.#stage });
      this.refresh();
      redraw();
    };
    return button(t("tournament.stage", { stage }), toggle, open ? "primary" : "", {
      "aria-expanded": open,
    });
  }

  #content() {
    const reply = this.#asked?.reply;
    if (!reply) return h("p.quiet", "…");
    if (reply instanceof Refusal) return h("p.fault", explain(reply));
    const { player } = this.#model.session;
    const own = reply.tables.find(({ seats }) => seats.some((seat) => seat.player === player));
    const tables = reply.tables.map((table, index) => tableResults(this.#model, table, index + 1));
    if (!own) return tables;
    return [
      reply.top === null
        ? tables[reply.tables.indexOf(own)]
        : [
            h("h3", t("tournament.results.yourCards")),
            own.matches.map((match) => comparison(this.#model, reply, own, match)),
          ],
      tables.length > 1 &&
        h("details", h("summary", t("tournament.results.allTables")), h(".stack", tables)),
    ];
  }
}

/** @param {string} matchId @param {string} label */
export function replayButton(matchId, label) {
  return iconButton("replay", label, () =>
    go(`replay/${matchId}`, { notes: { fromResults: true } }),
  );
}

/** @param {TournamentModel} model @param {Wire.TableSeat} seat */
function nameOf({ names }, { player, name }) {
  return names.get(player ?? "") ?? (name ? tellApart([name])[0] : t("tournament.results.bot"));
}

/** @param {TournamentModel} model @param {Wire.TableResults} table @param {number} number */
function tableResults(model, { seats, matches }, number) {
  const names = seats.map((seat) => nameOf(model, seat));
  const earned = names.map((name, seat) => {
    const points = matches.reduce((sum, match) => sum + match.points[seat], 0);
    return t("tournament.results.earned", { name, points: inPoints(points) });
  });
  const rows = matches.map(({ match, match_id, result: { winners, scores } }) => {
    const won = winners.map((seat) => names[seat]);
    return h(
      "li",
      h(
        ".who",
        h(
          "span",
          won.length ? t("result.won", { names: list(won), count: won.length }) : t("result.alone"),
        ),
        h(
          "small",
          `${t("tournament.results.match", { match: match + 1 })} · ${scores.join(" – ")}`,
        ),
      ),
      replayButton(match_id, t("tournament.results.replay", { match: match + 1, number })),
    );
  });
  return h(
    "div",
    h("h3", t("tournament.table", { number })),
    h("p.quiet", earned.join(" · ")),
    h("ul.rows", rows),
  );
}

/** One deal, as it was played from your seat at each table.
 * @param {TournamentModel} model @param {Wire.StageResults} stage @param {Wire.TableResults} own
 * @param {Wire.TableMatch} match */
function comparison(model, { tables, top }, own, { match, sides }) {
  const seat = own.seats.findIndex(({ player }) => player === model.session.player);
  const rows = tables
    .flatMap((table, index) =>
      table.matches
        .filter((other) => other.match === match)
        .map((played) => ({ table, number: index + 1, played })),
    )
    .sort((a, b) => b.played.points[seat] - a.played.points[seat])
    .map(({ table, number, played: { match_id, result, margins, points } }) => ({
      key: match_id,
      own: table === own,
      before: number,
      name: nameOf(model, table.seats[seat]),
      note: `${t(`profile.outcomes.${result.winners.includes(seat) ? "won" : "lost"}`)}, ${signed(margins[seat])}`,
      after: [
        [h("b", decimal(points[seat])), h("small", `/${top}`)],
        replayButton(match_id, t("tournament.results.replay", { match: match + 1, number })),
      ],
    }));
  const side = sides[seat] && sideName(model.tournament.game, sides[seat]);
  const headings = [
    t("tournament.columns.table"),
    t("ranking.columns.player"),
    t("tournament.columns.points"),
    visuallyHidden(t("result.replay")),
  ];
  return h(
    ".comparison",
    h("h4", t("tournament.results.match", { match: match + 1 }), side && ` · ${side}`),
    board(headings, rows),
  );
}
