/** @import { Screen } from "../../session/session.js" */
import { offeredGames } from "../../games/presentation.js";
import { t } from "../../i18n/language.js";
import { tellApart } from "../../table/names.js";
import { h } from "../../ui/dom.js";
import { link, panel } from "../../ui/widgets.js";
import { tabs } from "../tabs.js";

const COLUMNS = ["rank", "player", "rating", "matches"];

/** @type {Screen} */
export function screen(session, _, until) {
  /** @type {Map<string, Wire.Standing[]>} */
  const boards = new Map();
  session.listen(async (message) => {
    if (message.type !== "welcome") return;
    for (const { id } of message.games)
      boards.set(id, (await session.request("leaderboard", { game: id })).standings);
  }, until);

  /** @param {Wire.Standing[]} standings */
  function table(standings) {
    if (!standings.length) return h("p.quiet", t("ranking.empty"));
    const names = tellApart(standings.map(({ name }) => name));
    const rows = standings.map(({ player, rating, matches }, rank) => {
      const own = player === session.player;
      return h(
        "tr",
        { class: own && "own" },
        h("td", rank + 1),
        h("th", { scope: "row" }, names[rank], own && ` (${t("room.you")})`),
        h("td", rating),
        h("td", matches),
      );
    });
    return h(
      "table",
      h(
        "thead",
        h(
          "tr",
          COLUMNS.map((name) => h("th", { scope: "col" }, t(`ranking.columns.${name}`))),
        ),
      ),
      h("tbody", rows),
    );
  }

  return () => ({
    title: t("ranking.title"),
    navigation: tabs(),
    content: [
      h("p", t("ranking.how")),
      h(
        ".columns",
        offeredGames(session).map(({ id, title }) => {
          const standings = boards.get(id);
          return panel(
            title,
            standings && table(standings),
            link(t("quick.title"), `quick/${encodeURIComponent(id)}`, "primary"),
          );
        }),
      ),
    ],
  });
}
