/** @import { Screen } from "./frame.js" */
import { tellApart } from "../games/pieces.js";
import { h } from "../page/dom.js";
import { link, panel } from "../page/widgets.js";
import { t } from "../phrases/language.js";

/** @type {Screen} */
export function leaderboard(connection, _, until) {
  /** @type {Map<string, Wire.Standing[]>} */
  const boards = new Map();
  connection.listen(async (message) => {
    if (message.type !== "welcome") return;
    for (const { id } of message.games)
      boards.set(id, (await connection.request("leaderboard", { game: id })).standings);
  }, until);

  /** @param {Wire.Standing[]} standings */
  function table(standings) {
    const words = t.ranking;
    if (!standings.length) return h("p.quiet", words.empty);
    const names = tellApart(standings.map(({ name }) => name));
    const rows = standings.map(({ player, rating, matches }, rank) => {
      const own = player === connection.player;
      return h(
        "tr",
        { class: own && "own" },
        h("td", rank + 1),
        h("th", { scope: "row" }, names[rank], own && ` (${t.room.you})`),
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
          words.columns.map((label) => h("th", { scope: "col" }, label)),
        ),
      ),
      h("tbody", rows),
    );
  }

  return () => ({
    title: t.ranking.title,
    content: [
      h("p", t.ranking.how),
      h(
        ".columns",
        connection.welcome?.games.map(({ id, title }) => {
          const standings = boards.get(id);
          return panel(
            title,
            standings && table(standings),
            link(t.quick.title, `quick/${encodeURIComponent(id)}`, "primary"),
          );
        }),
      ),
    ],
  });
}
