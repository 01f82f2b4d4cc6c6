// Who is online and where, the search for anyone else, and those who often meet for a rating.

/** @import { ConsoleModel, Tab } from "./model.js" */
import { t } from "../../i18n/language.js";
import { h } from "../../ui/dom.js";
import { field, form, panel, submitButton } from "../../ui/widgets.js";
import { list, row } from "./list.js";
import { nameButton } from "./remedies.js";
import { when } from "./words.js";

/** @type {Tab} */
export const playersTab = {
  name: "players",
  picture: "people",
  lists: ({ search }) => ({
    online: { kind: "online", text: search || null },
    found: search ? { kind: "players", text: search } : null,
    pairs: { kind: "pairs" },
  }),
  draw: (model) => [
    searchForm(model),
    h(".columns", h(".stack", online(model), !!model.search && found(model)), pairs(model)),
  ],
};

/** @param {ConsoleModel} model */
function searchForm(model) {
  /** @param {Record<string, string>} typed */
  function search({ text }) {
    model.search = text.trim();
    delete model.lists.found;
    return model.refresh();
  }
  const props = { type: "search", maxlength: 300, value: model.search, enterkeyhint: "search" };
  const input = field({ label: t("console.searchFor") }, "text", props);
  return form(search, "inline", input, submitButton(t("console.search")));
}

/** @param {ConsoleModel} model */
function online(model) {
  const { players, total = 0, silent_nodes = [] } = model.lists.online ?? {};
  return panel(
    t("console.online"),
    total > 0 && h("p.quiet", t("console.players", { count: total })),
    silent_nodes.length > 0 && h("p.fault", t("console.someSilent")),
    list(model, "online", players, (player) =>
      row(`${player.id} ${player.node}`, nameButton(model, player), [
        ...player.rooms.map((/** @type {string} */ room) => t("console.atTable", { room })),
        player.queue && t("console.inQueue", { game: model.titleOf(player.queue) }),
        !player.rooms.length && !player.queue && t("console.atNoTable"),
        player.address,
        player.node && t("console.node", { id: player.node }),
      ]),
    ),
  );
}

/** @param {ConsoleModel} model */
function found(model) {
  return panel(
    t("console.known"),
    list(model, "found", model.lists.found, (player) =>
      row(player.id, nameButton(model, player), [
        player.banned && t("console.isBanned"),
        player.muted && t("console.isMuted"),
        t("console.seen", { when: when(player.seen) }),
        player.address,
      ]),
    ),
  );
}

/** @param {ConsoleModel} model */
function pairs(model) {
  return panel(
    t("console.pairs"),
    h("p.quiet", t("console.pairsMean")),
    list(model, "pairs", model.lists.pairs, (pair) =>
      row(
        `${pair.game} ${pair.player} ${pair.opponent}`,
        [
          nameButton(model, { id: pair.player, name: pair.name }),
          ` ${pair.wins}–${pair.losses} `,
          pair.opponent_name
            ? nameButton(model, { id: pair.opponent, name: pair.opponent_name })
            : t("console.deleted"),
        ],
        [
          model.titleOf(pair.game),
          t("console.gain", { points: `${pair.gain > 0 ? "+" : ""}${pair.gain}` }),
          pair.same_address && t("console.sameAddress"),
          when(pair.met),
        ],
      ),
    ),
  );
}
