// What the organiser can do.

/** @import { TournamentModel } from "./model.js" */
import { language, t } from "../../i18n/language.js";
import { linkTo } from "../../platform/about.js";
import { download } from "../../platform/download.js";
import { copyable } from "../../ui/copyable.js";
import { confirmFirst, openDialog } from "../../ui/dialog.js";
import { h, icon } from "../../ui/dom.js";
import { button, panel, toggle } from "../../ui/widgets.js";
import { present } from "./standings.js";

/** The one thing that everyone is waiting for, if it is the organiser's to do.
 * @param {TournamentModel} model */
export function nextStep(model) {
  const { status, stage } = model.tournament;
  if (status !== "waiting" && status !== "between_stages") return null;
  const count = present(model.tournament).length;
  const first = status === "waiting";
  if (count < (first ? 2 : 1))
    return h("p.waiting", first ? t("tournament.run.needsTwo") : t("tournament.run.nobody"));
  const next = first ? stage : stage + 1;
  const label = first
    ? t("tournament.run.start", { count })
    : t("tournament.run.startStage", { stage: next });
  return button([icon("play"), label], () => model.ask("start_stage", { stage: next }), "primary");
}

/** @param {TournamentModel} model */
export function organiserPanel(model) {
  const { code, tournament } = model;
  // Whoever plays here needs this tab for that.
  const target = tournament.state === "entered" && "_blank";
  return panel(
    t("tournament.run.title"),
    h("a.button", { href: `#standings/${code}`, target }, icon("screen"), t("tournament.run.tv")),
    h("p.quiet", t("tournament.run.tvHelp")),
    copyable(t("tournament.run.tvLink"), linkTo(`standings/${code}`)),
    controls(model),
  );
}

/** @param {TournamentModel} model */
export function controls(model) {
  const { status, stage, stages, automatic, closing, standings } = model.tournament;
  if (status === "finished") return csvButton(model);
  /** @param {string} label @param {string} means @param {() => unknown} act @param {string} [look] */
  const confirmed = (label, means, act, look) =>
    button(label, () => confirmFirst(label, means, act), look);
  return [
    toggle(t.wording("tournament.form.automatic"), automatic, (automatic) =>
      model.ask("configure_tournament", { automatic }),
    ),
    status === "playing" &&
      !closing &&
      confirmed(t("tournament.run.close"), t("tournament.run.closeMeans"), () =>
        model.ask("close_stage", { stage }),
      ),
    standings.length > 0 && button(t("tournament.run.removeSomeone"), () => chooseWhom(model)),
    status !== "waiting" && csvButton(model),
    (status !== "playing" || stage < stages) &&
      confirmed(
        t("tournament.run.end"),
        t(`tournament.run.endMeans.${status}`),
        () => model.ask("end_tournament", {}),
        "danger",
      ),
  ];
}

/** @param {TournamentModel} model */
export function csvButton(model) {
  async function save() {
    const file = await model.ask("standings_csv", { language: language === "fr" ? "fr" : "en" });
    download(file.filename, "text/csv", file.text);
  }
  return button([icon("download"), t("tournament.run.csv")], save);
}

/** In the order of their names, which no result changes under a finger.
 * @param {TournamentModel} model */
function chooseWhom(model) {
  /** @param {{player: string, name: string}} entrant */
  function row({ player, name }) {
    const confirm = () =>
      confirmFirst(t("tournament.run.remove"), t("tournament.run.removeMeans", { name }), () =>
        model.ask("remove_entrant", { player }),
      );
    const label = { "aria-label": `${t("tournament.run.remove")} ${name}` };
    return h(
      "li",
      { key: player },
      h(".who", h("b.name", name)),
      button(t("tournament.run.remove"), confirm, "danger", label),
    );
  }
  openDialog(() => {
    const people = model.tournament.standings
      .filter(({ player }) => player !== model.session.player)
      .map(({ player, name }) => ({ player, name: model.names.get(player) ?? name }))
      .sort((a, b) => a.name.localeCompare(b.name, language));
    return {
      title: t("tournament.run.removeSomeone"),
      content: people.length ? h("ul.rows", people.map(row)) : h("p", t("home.nobodyYet")),
    };
  });
}
