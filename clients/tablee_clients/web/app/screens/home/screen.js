// The home page: a game, the ways to play it, and the tables where people already are.

/** @import { Screen } from "../../session/session.js" */
import { loadPresentations } from "../../games/catalog.js";
import { credit, offeredGames } from "../../games/presentation.js";
import { t } from "../../i18n/language.js";
import { h } from "../../ui/dom.js";
import { footer, LOADING } from "../../ui/frame.js";
import { botLevel } from "../entering.js";
import { followHistory } from "../lists.js";
import { Lobby } from "../lobby.js";
import { tabs } from "../tabs.js";
import { eventLinks } from "./events.js";
import { gamePanel } from "./game.js";
import { tablesPanel } from "./tables.js";

export const prepare = loadPresentations;

/** @type {Screen} */
export function screen(session, _, until) {
  const lobby = new Lobby(session, until);
  const history = followHistory(session, until);
  return () => {
    const { welcome } = session;
    if (!welcome) return LOADING;
    return {
      look: "home",
      navigation: tabs(),
      content: [
        h("p.greeting", t("home.greeting", { name: welcome.name })),
        h(
          ".columns",
          h(".stack.to-play", gamePanel(session), eventLinks(session)),
          h(".stack", tablesPanel(session, lobby, history()), h(".panel", botLevel())),
        ),
        h(".credits", offeredGames(session).map(credit)),
        footer(),
      ],
    };
  };
}
