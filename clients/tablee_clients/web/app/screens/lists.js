// Rooms and matches as rows of a list, which several screens show.

/** @import { Session } from "../session/session.js" */
/** @import { Child } from "../ui/dom.js" */
import { emblem, infoOf } from "../games/presentation.js";
import { t } from "../i18n/language.js";
import { tellApart } from "../table/pieces.js";
import { h } from "../ui/dom.js";
import { link } from "../ui/widgets.js";

/**
 * @param {Session} session @param {string} key
 * @param {{game: string, players: string[]}} what
 * @param {(string | false)[]} notes @param {Child} actions
 */
export function gameRow(session, key, { game, players }, notes, actions) {
  return h(
    "li",
    { key },
    emblem(game),
    h(
      ".who",
      h("b.name", tellApart(players).join(", ") || t("home.nobodyYet")),
      h("small", [infoOf(session, game).title, ...notes].filter(Boolean).join(" · ")),
    ),
    actions,
  );
}

/** @param {Session} session @param {AbortSignal} until */
export function followHistory(session, until) {
  /** @type {Wire.History | null} */
  let history = null;
  session.listen(async ({ type }) => {
    if (type === "welcome") history = await session.request("history", {}).catch(() => history);
  }, until);
  return () => history;
}

/** @param {Session} session @param {Wire.OwnRoom[]} rooms */
export function ownRooms(session, rooms) {
  return h(
    "ul.rows",
    rooms.map((own) =>
      gameRow(
        session,
        own.room,
        own,
        [t(`home.status.${own.status}`)],
        link(t("home.resume"), own.room, "primary"),
      ),
    ),
  );
}
