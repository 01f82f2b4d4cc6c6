/** @import { Game } from "../../table/api.js" */
import { assets, button, h } from "../../table/api.js";
import { board, scoreOf } from "./board.js";
import { controls, describe, prompt, tips } from "./controls.js";
import { narrate, perform } from "./events.js";
import { options, rules, summary } from "./rules.js";

const { t } = assets("49.3");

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
  score: scoreOf,
  playNow: { minority: 0, rounds: 3 },
  epilogue: ({ options, playAgain }) =>
    !!options.rounds &&
    (playAgain
      ? h(
          ".stack",
          button(t("playFull"), () => playAgain({ rounds: undefined })),
          h("p", t("rolesMove")),
        )
      : h("p", t("wasShort"))),
  betweenMatches: (series) =>
    series && series % SEATS === 0
      ? t("evening.done")
      : t("evening.next", { match: (series % SEATS) + 1 }),
};
