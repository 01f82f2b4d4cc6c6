// One tournament: it takes its player to each table, and shows the rest in between.

/** @import { Screen } from "../../session/session.js" */
/** @import { Page } from "../../ui/frame.js" */
import { go } from "../../platform/navigation.js";
import { redraw } from "../../platform/redraw.js";
import { buzz } from "../../platform/sound.js";
import { keepAwake } from "../../platform/wake-lock.js";
import { QrCode } from "../../session/qr-code.js";
import { h } from "../../ui/dom.js";
import { deadEnd, LOADING } from "../../ui/frame.js";
import { aboutPanel, ownPanel } from "./entrant.js";
import { invitePanel } from "./invitation.js";
import { TournamentModel } from "./model.js";
import { nextStep, organiserPanel } from "./organiser.js";
import { podium } from "./podium.js";
import { Results } from "./results.js";
import { standingsPanel } from "./standings.js";
import { tablesPanel } from "./tables.js";
import { tv } from "./tv.js";
import { stageLine } from "./words.js";

const TICK_MS = 500;
const WIDE = matchMedia("(min-width: 56rem) and (min-aspect-ratio: 5/4)");

/** @type {Screen} */
export function tournamentScreen(session, { screen, argument: code }, until) {
  const role = screen === "standings" ? "watcher" : "player";
  // Someone who has stepped out of their room is not sent back to that one.
  const left = history.state?.left;
  const qrCode = new QrCode(session, `tournament/${code}`, until);
  /** @param {TournamentModel} model */
  function onChange(model) {
    if (model.table && model.table !== left) return void goToTable(model);
    if (model.tournament.status !== "finished") qrCode.load();
    results.refresh();
  }
  const model = new TournamentModel(session, code, role, onChange, until);
  const results = new Results(model);
  const onTv = () => role === "watcher" && WIDE.matches;
  const ticker = setInterval(() => (onTv() || model.latest?.next_ms) && redraw(), TICK_MS);
  WIDE.addEventListener("change", redraw, { signal: until });
  keepAwake(until);
  until.addEventListener("abort", () => clearInterval(ticker));
  return () => {
    if (model.refusal) return deadEnd(model.refusal);
    if (!model.latest) return LOADING;
    return onTv() ? tv(model, qrCode) : page(model, qrCode, results);
  };
}

/** In place of this screen, so that Back leaves the tournament rather than bounce off it.
 * @param {TournamentModel} model */
function goToTable({ code, table }) {
  buzz();
  return go(table ?? "", { replace: true, notes: { back: `tournament/${code}` } });
}

/** @param {TournamentModel} model @param {QrCode} qrCode @param {Results} results
 * @returns {Page} */
function page(model, qrCode, results) {
  const { tournament, organises, title } = model;
  const { status, stage } = tournament;
  const invite = status !== "finished" && invitePanel(model, qrCode);
  const inviting = organises && status === "waiting";
  const step = organises && nextStep(model);
  const [own, standings] = [ownPanel(model, () => goToTable(model)), standingsPanel(model)];
  const tools = organises && organiserPanel(model);
  const playing = status === "playing";
  // A phone shows the second column under the first.
  const first = inviting
    ? [invite, standings]
    : [own, playing && [tablesPanel(model), tools], results.panel()];
  const second = [
    inviting ? [own, tools] : [standings, !playing && tools, invite],
    aboutPanel(model),
  ];
  return {
    title,
    heading: [title, " ", h("small", stageLine(tournament))],
    look: step ? "tournament seated" : "tournament",
    place: `${status} ${stage} ${tournament.state}`,
    content: [
      status === "finished" && podium(model),
      step && h(".next", { tabindex: -1 }, step),
      h(".columns", h(".stack", first), h(".stack", second)),
    ],
  };
}
