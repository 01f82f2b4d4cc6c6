// The far end of a link that moves an identity to this device.

/** @import { Screen } from "../../session/session.js" */
import { initial, t } from "../../i18n/language.js";
import { me } from "../../platform/identity.js";
import { go } from "../../platform/navigation.js";
import { h } from "../../ui/dom.js";
import { LOADING } from "../../ui/frame.js";
import { button } from "../../ui/widgets.js";

/** @type {Screen} */
export function screen(session) {
  return () => {
    const { welcome } = session;
    if (!welcome) return LOADING;
    const present = me.saved;
    const accept = () => {
      me.keep(welcome);
      go("", { replace: true });
    };
    return {
      content: h(
        "section.panel.stack.alone",
        h("h2", t("profile.adopt", { name: welcome.name, context: initial(welcome.name) })),
        h("p", t("profile.adoptMeans")),
        present &&
          present.token !== welcome.token &&
          h("p.fault", t("profile.replaces", { name: present.name })),
        h(
          ".row",
          button(t("page.no"), () => go("", { replace: true })),
          button(t("page.yes"), accept, "primary"),
        ),
      ),
    };
  };
}
