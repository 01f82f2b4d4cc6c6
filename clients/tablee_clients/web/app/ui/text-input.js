// A field whose text is saved by its button, by going on to something else, or when it is needed.

/** @import { Wording } from "./widgets.js" */
import { Refusal } from "../../sdk/errors.js";
import { explain, t } from "../i18n/language.js";
import { redraw } from "../platform/redraw.js";
import { h } from "./dom.js";
import { field, form, submitButton } from "./widgets.js";

/** @typedef {HTMLInputElement & {onchange: (event: {target: Input}) => Promise<boolean>}} Input */

/** By label, the fields whose text was refused. @type {Map<string, {input: Input, why: Refusal}>} */
const refused = new Map();

/** If `change` throws a refusal, the text stays, with the reason under it.
 * @param {Wording} wording @param {string} text @param {(text: string) => unknown} change */
export function textInput(wording, text, change) {
  /** @param {{target: Input}} event */
  async function save({ target: input }) {
    try {
      if (input.value !== text) await change(input.value);
      refused.delete(wording.label);
      return true;
    } catch (why) {
      if (!(why instanceof Refusal)) throw why;
      refused.set(wording.label, { input, why });
      return false;
    } finally {
      redraw();
    }
  }
  const fault = refused.get(wording.label);
  const why = fault?.input.isConnected && fault.why;
  return h(
    ".text-input",
    { key: wording.label, class: why && "refused" },
    form(
      (_, { elements }) => save({ target: /** @type {Input} */ (elements[0]) }),
      "inline",
      field(wording, "typed", { value: text, onchange: save, "aria-invalid": !!why }),
      submitButton(t("page.save")),
    ),
    why && h("p.fault", { role: "alert" }, explain(why)),
  );
}

/** Saves all that is typed on the screen. If a field is refused, it is shown, and this gives false. */
export async function saveTextInputs() {
  for (const target of /** @type {NodeListOf<Input>} */ (document.getElementsByName("typed"))) {
    if (await target.onchange({ target })) continue;
    target.closest("details")?.setAttribute("open", "");
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: "center" });
    return false;
  }
  return true;
}
