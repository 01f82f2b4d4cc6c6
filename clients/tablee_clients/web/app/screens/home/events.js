// The ways to the deal of the day and to a new tournament, on a server that has them.

/** @import { Session } from "../../session/session.js" */
import { t } from "../../i18n/language.js";
import { h, icon } from "../../ui/dom.js";
import { link } from "../../ui/widgets.js";
import { chosenGame } from "./game.js";

/** @param {Session} session */
export function eventLinks(session) {
  const [{ welcome }, game] = [session, chosenGame(session)?.id ?? ""];
  const offers = (/** @type {string} */ request) => welcome?.features?.includes(request);
  return h(
    ".events",
    offers("daily") &&
      link([icon("calendar"), t("home.daily")], `daily/${encodeURIComponent(game)}`),
    offers("create_tournament") && link([icon("cup"), t("home.tournament")], "tournament"),
  );
}
