/** @import { Game } from "../game.js" */
import { t } from "../../phrases/language.js";
import { board, scoreOf } from "./board.js";
import { controls, describe, prompt, tips } from "./controls.js";
import { narrate, perform } from "./events.js";
import { options, rules } from "./rules.js";

/** @type {Game<Wire.DevineView, Wire.DevineAction, Wire.DevineEvent, Wire.DevineOptions>} */
export const devine = {
  look: "devine",
  art: new URL("art.svg", import.meta.url),
  pitch: () => t.devine.pitch,
  board,
  controls,
  prompt,
  describe,
  tips,
  narrate,
  perform,
  options,
  rules,
  cameOff: (events) => events.some((event) => event.kind === "guessed" && event.right),
  score: scoreOf,
};
