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

/** One for each player, in the server's order. @param {ConsoleModel} model @param {string} key */
function cards(model, key) {
  /** @type {Report[]} */
  const reports = model.lists[key];
  const reported = reports.map(({ player }) => player);
  const more = model.more(key, reports.length);
  return h(
    ".columns",
    { key },
    grouped(reports, "player").map((theirs) => card(model, theirs, reported)),
    more && button(t("console.more"), more),
  );
}

/** @param {Report[]} reports @param {"player" | "room"} by */
function grouped(reports, by) {
  const values = [...new Set(reports.map((report) => report[by]))];
  return values.map((value) => reports.filter((report) => report[by] === value));
}

/** @param {ConsoleModel} model @param {Report[]} reports About one player, the latest first.
 * @param {string[]} reported All the players who are. */
function card(model, reports, reported) {
  const [{ player, name }] = reports;
  const names = new Set(reports.map((report) => report.name));
  const title = t("console.dismiss");
  const dismissals = reports.map(({ id }) => ({ kind: "dismiss", report: id, optional: true }));
  const dismiss = () => model.order(t("console.dismissed"), ...dismissals);
  return h(
    "article.panel.stack.report",
    { key: player },
    h(
      "h2",
      [...names].map((one, index) => [index > 0 && " · ", h("bdi", one)]),
    ),
    h(
      ".row",
      remedies(model, { id: player, name }),
      button(title, () => confirmFirst(title, t("console.dismissMeans"), dismiss)),
    ),
    grouped(reports, "room").map((there) => atOneTable(model, there, reported)),
  );
}

/** @param {ConsoleModel} model @param {Report[]} reports @param {string[]} reported */
function atOneTable(model, reports, reported) {
  const [{ player, room, made, closed }] = reports;
  const lines = reports.flatMap(({ chat }) => chat).sort((a, b) => a.at - b.at);
  const chat = new Map(lines.map((said) => [`${said.at} ${said.player} ${said.text}`, said]));
  return [
    h(
      ".row.where",
      dotted([
        when(made),
        t("console.atTable", { room }),
        closed && t("console.closedAt", { when: when(closed) }),
      ]),
      closeButton(model, room),
    ),
    reports.map(({ reporter, reporter_name, reason }) =>
      h(
        "p",
        t("console.reportedBy"),
        nameButton(model, { id: reporter, name: reporter_name ?? "?" }),
        reported.includes(reporter) && [h("b.fault", t("console.reportedToo")), " "],
        reason && h("q", h("bdi", reason)),
      ),
    ),
    chat.size
      ? h(
          ".evidence",
          { tabindex: 0 },
          h(
            "ol",
            [...chat.values()].map((said) => line(said, player)),
          ),
        )
      : h("p.quiet", t("console.noChat")),
  ];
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
