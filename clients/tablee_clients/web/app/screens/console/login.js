/** @import { Page } from "../../ui/frame.js" */
/** @import { ConsoleModel } from "./model.js" */
import { t } from "../../i18n/language.js";
import { isLoopback } from "../../platform/about.js";
import { art, h } from "../../ui/dom.js";
import { field, form, submitButton } from "../../ui/widgets.js";
import { explainToOperator } from "./words.js";

/** @param {ConsoleModel} model @returns {Page} */
export function login({ connection }) {
  const { refusal } = connection;
  const inTheClear = location.protocol === "http:" && !isLoopback(location.hostname);
  return {
    title: t("console.title"),
    content: form(
      ({ secret }) => connection.open(secret.trim()),
      "panel stack alone",
      art("logo"),
      refusal && h("p.fault", { role: "alert" }, explainToOperator(refusal)),
      field(t.wording("console.secret"), "secret", {
        type: "password",
        required: true,
        maxlength: 300,
        autocomplete: "current-password",
        "data-first-focus": true,
      }),
      inTheClear && h("p.quiet", t("console.inTheClear")),
      submitButton(t("console.enter"), "primary"),
    ),
  };
}
