// The server's health and charts, its nodes, maintenance and announcements.

/** @import { ConsoleModel, Node, Status, Tab } from "./model.js" */
import { t } from "../../i18n/language.js";
import { h } from "../../ui/dom.js";
import { button, field, form, panel, submitButton } from "../../ui/widgets.js";
import { charts } from "./charts.js";
import { DurationField } from "./duration.js";
import { dotted } from "./list.js";
import { when } from "./words.js";

const standing = new DurationField({ count: 5, unit: "m" }, false);

/** @type {Tab} */
export const serverTab = {
  name: "server",
  picture: "ranking",
  lists: () => ({}),
  draw(model) {
    const status = /** @type {Status} */ (model.status);
    return [
      panel(
        t("console.health"),
        model.connection.online
          ? h("ul.rows", status.nodes.map(nodeRow), model.goneNodes.map(goneRow))
          : h("p.fault", t("console.errors.offline")),
      ),
      charts(model.samples, status.date),
      h(".columns", maintenance(model, status), announcement(model, status)),
    ];
  },
};

/** @param {[string, number]} node */
function goneRow([id, at]) {
  const facts = dotted([t("console.node", { id }), t("console.seen", { when: when(at) })]);
  return h("li", { key: id }, h(".who", h("b", t("console.nodeStates.gone")), facts));
}

/** @param {Node} node */
function nodeRow({ id, answered, version, started, faults = {}, players, playing }) {
  const troubles = Object.entries(faults).map(([part, fault]) => `${part}: ${fault}`);
  const well = answered && !troubles.length;
  const state = t(`console.nodeStates.${well ? "well" : answered ? "degraded" : "silent"}`);
  const facts = answered && [
    t("console.players", { count: players }),
    t("console.inPlay", { count: playing }),
    `Tablée ${version}`,
    t("console.since", { when: when(started) }),
  ];
  return h(
    "li",
    { key: id },
    h(
      ".who",
      h("b", { class: well ? "well" : "fault" }, state),
      troubles.map((trouble) => h("span", trouble)),
      dotted([id && t("console.node", { id }), ...(facts || [])]),
    ),
  );
}

/** @param {ConsoleModel} model @param {Status} status */
function maintenance(model, { maintenance, nodes }) {
  const playing = nodes.reduce((sum, node) => sum + (node.playing ?? 0), 0);
  /** @param {boolean} on @param {string} [message] */
  const turn = (on, message) =>
    model.order(on ? t("console.inMaintenance") : t("operator.maintenance_over"), {
      kind: "maintenance",
      on,
      message: message?.trim() || null,
    });
  return panel(
    t("console.maintenance"),
    maintenance
      ? [
          maintenance.message && h("p", t("console.told", { note: maintenance.message })),
          h("p", t("console.inPlay", { count: playing })),
          button(t("console.endMaintenance"), () => turn(false), "primary"),
        ]
      : form(
          ({ message }) => turn(true, message),
          "stack",
          h("p.quiet", t("console.maintenanceMeans")),
          field(t.wording("console.message"), "message", { maxlength: 300 }),
          submitButton(t("console.beginMaintenance")),
        ),
  );
}

/** @param {ConsoleModel} model @param {Status} status */
function announcement(model, { announcement: last }) {
  /** @param {Record<string, string>} typed @param {HTMLFormElement} element */
  async function announce({ text, count }, element) {
    const command = { kind: "announce", text, duration: standing.text(count) };
    await model.order(t("console.announced"), command);
    Reflect.set(element.elements.namedItem("text") ?? {}, "value", "");
  }
  return panel(
    t("console.announcement"),
    last &&
      h("p", h("q", last.text), " ", h("small", t("console.until", { when: when(last.until) }))),
    last &&
      button(t("console.withdraw"), () =>
        model.order(t("console.withdrawn"), { kind: "withdraw" }),
      ),
    form(
      announce,
      "stack",
      field({ label: t("console.toEveryone") }, "text", { required: true, maxlength: 300 }),
      standing.draw(t("console.shownFor")),
      submitButton(t("console.announce")),
    ),
  );
}
