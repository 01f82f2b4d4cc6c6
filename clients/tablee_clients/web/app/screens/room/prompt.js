/** @import { Child } from "../../ui/dom.js" */
import { h } from "../../ui/dom.js";

/** A sentence above the dock, with its answers.
 * @param {string} key @param {string} text @param {Child[]} answers */
export function prompt(key, text, ...answers) {
  return h(".room-prompt", { key }, h("p", { role: "status" }, text), h(".answers", answers));
}
