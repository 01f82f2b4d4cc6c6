// A link to pass on, as text to copy.

import { t } from "../i18n/language.js";
import { h, icon } from "./dom.js";
import { notify } from "./notices.js";
import { form, submitButton } from "./widgets.js";

/** @param {string} label @param {string} text
 * @param {string} [done] What is said once it is copied, if it is more than a link. */
export function copyable(label, text, done = t("page.copied")) {
  return form(
    (_, element) => copy(/** @type {HTMLInputElement} */ (element.elements[0]), done),
    "inline copyable",
    h("input", { readonly: true, value: text, "aria-label": label }),
    submitButton([icon("copy"), t("page.copy")]),
  );
}

/** @param {HTMLInputElement} input @param {string} done */
async function copy(input, done) {
  input.focus();
  input.select();
  // Plain http has no `navigator.clipboard`; the older command still works there.
  const copied =
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(input.value).then(
      () => true,
      () => false,
    ));
  notify(copied ? done : t("page.copyYourself"));
}
