// What a tournament means for whoever holds this device: where they stand, and what comes next.

/** @import { Child } from "../../ui/dom.js" */
/** @import { TournamentModel } from "./model.js" */
import { gameOf } from "../../games/catalog.js";
import { credit, hasRules, openRules, rulesTitle } from "../../games/presentation.js";
import { t } from "../../i18n/language.js";
import { confirmFirst } from "../../ui/dialog.js";
import { h, icon } from "../../ui/dom.js";
import { button, link, panel, summary } from "../../ui/widgets.js";
import { placeOf } from "../lists.js";
import { csvButton } from "./organiser.js";
import { isRanked } from "./standings.js";
import { facts, whatIsNext } from "./words.js";

/** @param {TournamentModel} model @param {() => unknown} goToTable */
export function ownPanel(model, goToTable) {
  const [headline, ...rest] = situation(model, goToTable);
  return (
    headline &&
    h(
      "section.panel.stack.situation",
      { tabindex: -1 },
      h("h2", { "aria-live": "polite" }, headline),
      rest,
    )
  );
}

/** A headline, and what goes under it.
 * @param {TournamentModel} model @param {() => unknown} goToTable @returns {Child[]} */
function situation(model, goToTable) {
  const { tournament, own, role, organises, code } = model;
  const { status, state, stage, stages, standings } = tournament;
  const place = own && isRanked(tournament) && placeOf(own.rank, standings.length);
  if (state === "removed")
    return [t("tournament.you.removed"), h("p", t("tournament.errors.barred"))];
  if (status === "finished") return [place && t("tournament.you.finished", { place })];

  const next = h("p", whatIsNext(model));
  if (role === "watcher") {
    const label = state || organises ? t("tournament.you.ownPage") : t("tournament.you.enter");
    return [t("tournament.you.watching"), next, link(label, `tournament/${code}`)];
  }
  /** @param {string} label @param {string} [look] */
  const enter = (label, look) => button(label, () => model.enter(), look);
  if (state === null) {
    const headline = organises ? t("tournament.you.organising") : t("tournament.you.watching");
    return [headline, next, enter(t("tournament.you.enter"))];
  }
  const toCome = status !== "playing" || stage < stages;
  if (state === "left" || (state === "absent" && toCome)) {
    const { label, help } = t.wording(`tournament.you.${state}`);
    return [label, h("p", help), enter(t("tournament.you.back"), "primary"), next];
  }
  if (model.table) {
    const back = button([icon("play"), t("room.backToTable")], goToTable, "primary");
    return [t("tournament.you.playing"), h("p", t("tournament.you.clockRuns")), back];
  }
  const stay = toCome && h("p.quiet", t("tournament.you.stay"));
  if (status === "waiting")
    return [t("tournament.you.entered", { name: own?.name }), next, stay, rulesButton(model)];
  if (status === "playing" && !own?.table) {
    const late = toCome ? t("tournament.you.nextStage") : t("tournament.you.tooLate");
    return [t("tournament.you.late", { stage }), h("p", late), next, stay, rulesButton(model)];
  }
  const done =
    status === "playing" ? t("tournament.you.done") : t("tournament.you.stageOver", { stage });
  return [done, place && h("p.place", place), next, stay];
}

/** @param {TournamentModel} model */
function rulesButton({ info, tournament }) {
  const open = () => openRules(info, () => tournament.options);
  return hasRules(info.id) && button([icon("help"), rulesTitle(info)], open);
}

/** @param {TournamentModel} model */
export function aboutPanel(model) {
  const { tournament, info, role, organises } = model;
  const { game, options, duplicate, state, status } = tournament;
  const isIn = state === "entered" || state === "absent";
  const mayLeave = role === "player" && isIn && status !== "finished";
  const leave = () =>
    confirmFirst(t("tournament.leave"), t("tournament.leaveMeans"), () => model.leave());
  return panel(
    t("tournament.about"),
    h("p", facts(model)),
    h("p.quiet", duplicate ? t("tournament.scoringDuplicate") : t("tournament.scoring")),
    h("p.quiet", t("tournament.ties")),
    h(
      "details",
      h("summary", t("tournament.form.options")),
      h(".settings", summary(gameOf(game)?.summary(options) ?? [])),
    ),
    status === "finished" && !organises && csvButton(model),
    mayLeave && button(t("tournament.leave"), leave, "danger"),
    credit(info),
  );
}
