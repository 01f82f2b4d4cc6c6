// The reports, each with its chat and its remedies.

/** @import { ConsoleModel, Tab } from "./model.js" */
import { t, wordFor } from "../../i18n/language.js";
import { confirmFirst } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { button } from "../../ui/widgets.js";
import { dotted } from "./list.js";
import { closeButton, nameButton, remedies } from "./remedies.js";
import { when } from "./words.js";

/**
 * @typedef {object} Report
 * @property {string} id
 * @property {number} made
 * @property {string} room
 * @property {string} reporter
 * @property {string | null} reporter_name
 * @property {string} player
 * @property {string} name
 * @property {string | null} reason
 * @property {Wire.Said[]} chat
 * @property {number | null} closed
 */

/** @type {Tab} */
export const reportsTab = {
  name: "reports",
  picture: "talk",
  lists: () => ({ reports: { kind: "reports" }, closed: { kind: "reports", closed: true } }),
  draw(model) {
    const { reports, closed } = model.lists;
    if (!reports) return h("p.quiet", t("console.loading"));
    return [
      reports.length ? cards(model, "reports") : h("p.panel", t("console.empty.reports")),
      closed?.length > 0 &&
        h("details", h("summary", t("console.closedReports")), cards(model, "closed")),
    ];
  },
};

/** @param {ConsoleModel} model @param {string} key */
function cards(model, key) {
  /** @type {Report[]} */
  const reports = model.lists[key];
  const more = model.more(key, reports.length);
  return h(
    ".columns",
    { key },
    reports.map((report) => card(model, report)),
    more && button(t("console.more"), more),
  );
}

/** @param {ConsoleModel} model @param {Report} report */
function card(model, report) {
  const { id, player, name, room, chat } = report;
  const title = t("console.dismiss");
  const dismiss = () => model.order(t("console.dismissed"), { kind: "dismiss", report: id });
  const reporter = { id: report.reporter, name: report.reporter_name ?? "?" };
  return h(
    "article.panel.stack.report",
    { key: id },
    h(
      ".who",
      h("h2", h("bdi", name)),
      dotted([
        when(report.made),
        t("console.atTable", { room }),
        report.closed && t("console.closedAt", { when: when(report.closed) }),
      ]),
    ),
    h(
      "p",
      t("console.reportedBy"),
      nameButton(model, reporter),
      report.reason && h("q", h("bdi", report.reason)),
    ),
    chat.length
      ? h(
          ".evidence",
          { tabindex: 0 },
          h(
            "ol",
            chat.map((said) => line(said, player)),
          ),
        )
      : h("p.quiet", t("console.noChat")),
    h(".row", remedies(model, { id: player, name })),
    h(
      ".row",
      closeButton(model, room),
      button(title, () => confirmFirst(title, t("console.dismissMeans"), dismiss)),
    ),
  );
}

/** @param {Wire.Said} said @param {string} reported */
function line({ player, name, text, reaction }, reported) {
  const words = text ?? `(${wordFor("chat.reactions", reaction ?? "")})`;
  return h(
    "li",
    { class: player === reported && "reported" },
    h("b", h("bdi", name)),
    " ",
    h("bdi", words),
  );
}
