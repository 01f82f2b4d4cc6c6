// Rooms, queues and tournaments.

/** @import { ConsoleModel, Tab } from "./model.js" */
import { t, wordFor } from "../../i18n/language.js";
import { confirmFirst } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { button, panel } from "../../ui/widgets.js";
import { dotted, list, row } from "./list.js";
import { closeButton, nameButton } from "./remedies.js";
import { when } from "./words.js";

/** @type {Tab} */
export const tablesTab = {
  name: "tables",
  picture: "cards",
  lists: () => ({
    rooms: { kind: "rooms" },
    queues: { kind: "queues" },
    tournaments: { kind: "tournaments" },
  }),
  draw: (model) => h(".columns", h(".stack", queues(model), tournaments(model)), rooms(model)),
};

/** @param {ConsoleModel} model */
function rooms(model) {
  return panel(
    t("console.tabs.tables"),
    list(model, "rooms", model.lists.rooms, ({ code, game, status, listed, touched, names }) =>
      h(
        "li",
        { key: code },
        h(
          ".who",
          h("b", code),
          dotted([
            model.titleOf(game),
            wordFor("console.statuses", status),
            listed && t("console.listed"),
            when(touched),
          ]),
        ),
        h(".actions", closeButton(model, code)),
        h(
          "p.names",
          Object.entries(names).map(([id, name]) => nameButton(model, { id, name })),
        ),
      ),
    ),
  );
}

/** @param {ConsoleModel} model */
function queues(model) {
  return panel(
    t("console.queues"),
    list(model, "queues", model.lists.queues, ({ player, name, queue, since }) =>
      row(player, nameButton(model, { id: player, name }), [
        model.titleOf(queue),
        t("console.since", { when: when(since) }),
      ]),
    ),
  );
}

/** @param {ConsoleModel} model @param {string} target */
function untitleButton(model, target) {
  const title = t("console.untitle");
  const remove = () => model.order(t("console.untitled"), { kind: "untitle", target });
  return button(title, () => confirmFirst(title, t("console.untitleMeans", { target }), remove));
}

/** @param {ConsoleModel} model */
function tournaments(model) {
  return panel(
    t("console.tournaments"),
    list(model, "tournaments", model.lists.tournaments, (one) =>
      row(
        one.code,
        h("bdi", one.title ?? one.code),
        [
          one.title && one.code,
          model.titleOf(one.game),
          wordFor("console.statuses", one.status),
          t("console.players", { count: one.entrants }),
          nameButton(model, { id: one.organiser, name: one.organiser_name ?? "?" }),
        ],
        one.title && untitleButton(model, one.code),
      ),
    ),
  );
}
