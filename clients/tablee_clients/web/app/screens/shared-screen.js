// Before a TV or a laptop becomes the shared screen: which table should it show?

/** @import { Screen } from "./frame.js" */
import { credit, gameOf } from "../games/catalog.js";
import { art } from "../page/art.js";
import { h } from "../page/dom.js";
import { button, link, once, panel } from "../page/widgets.js";
import { t } from "../phrases/language.js";
import { codeForm, openTable } from "./home.js";
import { Lobby } from "./lobby.js";

/** @type {Screen} */
export function chooseTable(connection, _, until) {
  const lobby = new Lobby(connection, until);
  return () => ({
    title: t.screen.title,
    content: [
      h("p.greeting", t.screen.pitch),
      h(
        ".games",
        connection.welcome?.games.map((info) => {
          const { id, title } = info;
          const { look } = gameOf(id);
          const open = once(() => openTable(connection, id, true));
          return h(
            "section.panel.game",
            { key: id, "aria-label": title },
            h(".cover", { class: look }, art(`${look}-cover`), h("h2", title)),
            button(t.home.openTable, open, "primary"),
            credit(info),
          );
        }),
      ),
      panel(
        t.screen.existing,
        lobby.draw(({ room }) => link(t.screen.show, `screen/${room}`, "primary")),
        codeForm("screen/"),
      ),
    ],
  });
}
