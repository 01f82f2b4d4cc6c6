// Before a TV or a laptop becomes the shared screen: which table should it show?

/** @import { Screen } from "../../session/session.js" */
import { loadPresentations } from "../../games/catalog.js";
import { cover, credit, offeredGames } from "../../games/presentation.js";
import { t } from "../../i18n/language.js";
import { h } from "../../ui/dom.js";
import { button, link, panel } from "../../ui/widgets.js";
import { codeForm, openTable } from "../entering.js";
import { Lobby } from "../lobby.js";
import { tabs } from "../tabs.js";

export const prepare = loadPresentations;

/** @type {Screen} */
export function screen(session, _, until) {
  const lobby = new Lobby(session, until);
  return () => ({
    title: t("screen.title"),
    navigation: tabs(),
    content: [
      h("p.greeting", t("screen.pitch")),
      h(
        ".games",
        offeredGames(session).map((info) => {
          const { id, title } = info;

          const open = () => openTable(session, id, true);
          return h(
            "section.panel.game",
            { key: id, "aria-label": title },
            cover(info),
            button(t("home.openTable"), open, "primary"),
            credit(info),
          );
        }),
      ),
      panel(
        t("screen.existing"),
        lobby.list(
          lobby.rooms.map((listing) =>
            lobby.row(listing, link(t("screen.show"), `screen/${listing.room}`, "primary")),
          ),
        ),
        codeForm("screen"),
      ),
    ],
  });
}
