/** @import { Game } from "../../table/api.js" */
import { assets } from "../../table/api.js";
import { board } from "./board.js";
import { controls, describe, prompt, tips } from "./controls.js";
import { narrate, perform } from "./events.js";
import { options, rules, summary } from "./rules.js";

const { art, t } = assets("49.3");

const SEATS = 3;

/**
 * @type {Game<Wire.FortyNineThreeView, Wire.FortyNineThreeAction, Wire.FortyNineThreeEvent,
 *   Wire.FortyNineThreeOptions>}
 */
export default {
  board,
  controls,
  prompt,
  describe,
  tips,
  narrate,
  perform,
  options,
  summary,
  rules,
  conceal: (view) => ({ ...view, hand: null }),
  score: (count) => ({ picture: art("king"), label: t("kings", { count }) }),
  betweenMatches: (series) =>
    series && series % SEATS === 0
      ? t("evening.done")
      : t("evening.next", { match: (series % SEATS) + 1 }),
};
