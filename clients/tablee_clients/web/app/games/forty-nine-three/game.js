/** @import { Game } from "../game.js" */
import { t } from "../../phrases/language.js";
import { board } from "./board.js";
import { controls, describe, prompt, tips } from "./controls.js";
import { narrate, perform } from "./events.js";
import { options, rules } from "./rules.js";

/**
 * @type {Game<Wire.FortyNineThreeView, Wire.FortyNineThreeAction, Wire.FortyNineThreeEvent,
 *   Wire.FortyNineThreeOptions>}
 */
export const fortyNineThree = {
  look: "parliament",
  art: new URL("art.svg", import.meta.url),
  pitch: () => t.parliament.pitch,
  board,
  controls,
  prompt,
  describe,
  tips,
  narrate,
  perform,
  options,
  rules,
  conceal: (view) => ({ ...view, hand: null }),
  evening: (played) => t.parliament.evening(played),
  score: (score) => ({ drawing: "king", label: t.parliament.kings(score) }),
};
