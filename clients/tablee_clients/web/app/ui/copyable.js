// A link to pass on, as text to copy.

import { t } from "../i18n/language.js";
import { h, icon } from "./dom.js";
import { notify } from "./notices.js";
import { form, submitButton } from "./widgets.js";

/** @param {string} label @param {string} url */
export function copyable(label, url) {
  return form(
    (_, element) => copy(/** @type {HTMLInputElement} */ (element.elements[0])),
    "inline copyable",
    h("input", { readonly: true, value: url, "aria-label": label }),
    submitButton([icon("copy"), t("page.copy")]),
  );
}

/** @param {HTMLInputElement} input */
async function copy(input) {
  input.focus();
  input.select();
  // Plain http has no `navigator.clipboard`; the older command still works there.
  const copied =
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(input.value).then(
      () => true,
      () => false,
    ));
  notify(copied ? t("page.copied") : t("page.copyYourself"));
}
