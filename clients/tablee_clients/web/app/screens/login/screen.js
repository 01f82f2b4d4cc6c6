// Asks for a name, and the server's password if it has one.

/** @import { Refusal } from "../../../sdk/errors.js" */
/** @import { Target } from "../../../sdk/links.js" */
/** @import { Identity } from "../../platform/identity.js" */
/** @import { Page } from "../../ui/frame.js" */
import { splitLink } from "../../../sdk/links.js";
import { explain, t } from "../../i18n/language.js";
import { about } from "../../platform/about.js";
import { me } from "../../platform/identity.js";
import { go, noteInHistory, pathOf, reopen } from "../../platform/navigation.js";
import { recall, remember } from "../../platform/storage.js";
import { art, h } from "../../ui/dom.js";
import { footer } from "../../ui/frame.js";
import { button, field, form, submitButton } from "../../ui/widgets.js";

/** @param {Identity} identity @param {Refusal | null} refusal
 * @param {Target} target What awaits.
 * @param {() => void} onTyping
 * @returns {Page} */
export function login(identity, refusal, target, onTyping) {
  const [greeting, verb] = welcome(target);
  const needsName = identity === me && !me.saved;
  const needsPassword =
    refusal?.code === "wrong_password" || (about?.password && !recall("password", null));
  const unasked = refusal?.code === "wrong_password" && !recall("password", null);
  /** @param {Record<string, string>} typed */
  function enter({ name, password }) {
    if (password) remember("password", password);
    // A page on a phone's home screen has no address bar to open a secret link in.
    const [, link] = splitLink(name ?? "");
    if (link.screen === "me" && link.argument) return go(pathOf(link));
    if (name) {
      identity.wanted = name;
      // Whoever sat at this table before was someone else.
      noteInHistory({ seated: false, out: null });
    }
    return reopen();
  }
  return {
    look: "login",
    content: [
      h(".hero", art("gathering"), h("p", greeting)),
      form(
        enter,
        "panel stack alone",
        refusal && !unasked && h("p.fault", { role: "alert" }, explain(refusal)),
        needsName &&
          field(t.wording("login.name"), "name", {
            required: true,
            value: identity.wanted,
            autocomplete: "nickname",
            oninput: onTyping,
            enterkeyhint: "go",
            autofocus: true,
            "data-first-focus": true,
          }),
        needsPassword &&
          field(t.wording("login.password"), "password", {
            type: "password",
            required: true,
            maxlength: 256,
            autocomplete: "current-password",
          }),
        submitButton(needsName || needsPassword ? verb : t("login.retry"), "primary"),
      ),
      footer(),
    ],
  };
}

/** The words above the form, and those of its button. @param {Target} target */
function welcome({ screen, argument: code }) {
  if (screen === "room") return [t("login.invited", { code }), t("login.sit")];
  if (screen === "tournament" && code) return [t("login.tournament", { code }), t("login.signUp")];
  return [screen === "daily" ? t("login.daily") : t("login.motto"), t("login.enter")];
}

/** For someone who is banned. @param {Refusal} refusal @returns {Page} */
export function shutOut(refusal) {
  const why = h("p", { role: "alert" }, explain(refusal));
  const panel = h(".panel.stack.alone", art("empty-chair"), why, button(t("login.retry"), reopen));
  return { content: [panel, footer()] };
}
