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

/** One for each player, and first those whom most people have reported.
 * @param {ConsoleModel} model @param {string} key */
function cards(model, key) {
  /** @type {Report[]} */
  const reports = model.lists[key];
  const players = [...new Set(reports.map(({ player }) => player))];
  const groups = players.map((one) => reports.filter(({ player }) => player === one));
  /** @param {Report[]} group */
  const authors = (group) => new Set(group.map(({ reporter }) => reporter)).size;
  const more = model.more(key, reports.length);
  return h(
    ".columns",
    { key },
    groups.sort((a, b) => authors(b) - authors(a)).map((group) => card(model, group, players)),
    more && button(t("console.more"), more),
  );
}

/** @param {ConsoleModel} model @param {Report[]} reports About one player, the latest first.
 * @param {string[]} reported All the players who are. */
function card(model, reports, reported) {
  const [{ player, name, room, made, closed }] = reports;
  const title = t("console.dismiss");
  const dismissals = reports.map(({ id }) => ({ kind: "dismiss", report: id }));
  const dismiss = () => model.order(t("console.dismissed"), ...dismissals);
  const lines = reports.flatMap(({ chat }) => chat).sort((a, b) => a.at - b.at);
  const chat = [
    ...new Map(lines.map((said) => [`${said.at} ${said.player} ${said.text}`, said])).values(),
  ];
  return h(
    "article.panel.stack.report",
    { key: player },
    h(
      ".who",
      h("h2", h("bdi", name)),
      dotted([
        when(made),
        t("console.atTable", { room }),
        closed && t("console.closedAt", { when: when(closed) }),
      ]),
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
