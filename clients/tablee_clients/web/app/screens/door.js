// The way in: a name, and the server's password if it has one.

/** @import { Identity } from "../connection/identity.js" */
/** @import { Refusal } from "../connection/refusal.js" */
/** @import { Page } from "./frame.js" */
import { about } from "../connection/about.js";
import { me } from "../connection/identity.js";
import { reopen } from "../page/address.js";
import { art } from "../page/art.js";
import { h } from "../page/dom.js";
import { recall, remember } from "../page/stored.js";
import { field, form, submitButton } from "../page/widgets.js";
import { t } from "../phrases/language.js";
import { footer } from "./footer.js";

/** @param {Identity} identity @param {Refusal | null} refusal
 * @param {string} code The room that awaits, if any.
 * @returns {Page} */
export function door(identity, refusal, code) {
  const words = t.door;
  const needsName = identity === me && !me.saved;
  const needsPassword =
    refusal?.code === "wrong_password" || (about?.password && !recall("password", null));
  const unasked = refusal?.code === "wrong_password" && !recall("password", null);
  /** @param {Record<string, string>} typed */
  function enter({ name, password }) {
    if (name) identity.wanted = name;
    if (password) remember("password", password);
    reopen();
  }
  return {
    look: "door",
    content: [
      h(".hero", art("gathering"), h("p", code ? words.invited(code) : words.motto)),
      form(
        enter,
        "panel stack alone",
        refusal && !unasked && h("p.fault", { role: "alert" }, refusal.explanation),
        needsName &&
          field(words.name, "name", {
            required: true,
            value: identity.wanted,
            autocomplete: "nickname",
            enterkeyhint: "go",
            autofocus: true,
            "data-first-focus": true,
          }),
        needsPassword &&
          field(words.password, "password", {
            type: "password",
            required: true,
            maxlength: 256,
            autocomplete: "current-password",
          }),
        submitButton(
          !needsName && !needsPassword ? words.retry : code ? words.sit : words.enter,
          "primary",
        ),
      ),
      footer(),
    ],
  };
}
