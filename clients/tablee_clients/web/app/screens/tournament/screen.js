// Tournaments and the deal of the day, where people are compared over a set of matches.

/** @import { Screen } from "../../session/session.js" */
import { Refusal } from "../../../sdk/errors.js";
import { loadPresentations } from "../../games/catalog.js";
import { loadWords } from "../../i18n/language.js";
import { fileUrl, loadStyles } from "../../platform/loader.js";
import { deadEnd, LOADING } from "../../ui/frame.js";
import { dailyScreen } from "./daily.js";
import { formScreen } from "./form.js";
import { tournamentScreen } from "./page.js";

export { follow } from "./follow.js";

const FOLDER = "app/screens/tournament/";

/** @type {Promise<unknown> | undefined} */
let loaded;

export function prepare() {
  loaded ??= Promise.all([loadWords(FOLDER), loadStyles(fileUrl(`${FOLDER}style.css`))]);
  return Promise.all([loaded, loadPresentations()]);
}

/** @type {Screen} */
export function screen(session, target, until) {
  const daily = target.screen === "daily";
  const open = daily ? dailyScreen : target.argument ? tournamentScreen : formScreen;
  const draw = open(session, target, until);
  return () => {
    if (!session.welcome) return LOADING;
    const offered = session.welcome.features?.includes(daily ? "daily" : "join_tournament");
    return offered ? draw() : deadEnd(new Refusal("not_offered"));
  };
}
