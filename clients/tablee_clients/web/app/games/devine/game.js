/** @import { Game } from "../../table/api.js" */
import { board, scoreOf, unbankedLoot } from "./board.js";
import { controls, describe, prompt, tips } from "./controls.js";
import { narrate, perform } from "./events.js";
import { options, summary } from "./options.js";
import { rules } from "./rules.js";

/** @type {Game<Wire.DevineView, Wire.DevineAction, Wire.DevineEvent, Wire.DevineOptions>} */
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
  epilogue: unbankedLoot,
  secrets: false,
  score: (score, { diamonds }) => scoreOf(score, { diamonds_left: diamonds ? 0 : null }),
  cameOff: (events) => events.some((event) => event.kind === "guessed" && event.right),
};
