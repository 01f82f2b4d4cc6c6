// The far end of a link that moves an identity to this device.

/** @import { Screen } from "./frame.js" */
import { Identity, me } from "../connection/identity.js";
import { go } from "../page/address.js";
import { h } from "../page/dom.js";
import { button } from "../page/widgets.js";
import { t } from "../phrases/language.js";
import { LOADING } from "./frame.js";

/** A token from a link: tried, to learn whose it is, and stored only once someone agrees. */
export class Offered extends Identity {
  /** @type {string | null} */
  #token;

  /** @param {string} token */
  constructor(token) {
    super("");
    this.#token = token;
  }

  get saved() {
    return this.#token === null ? null : { token: this.#token, name: "" };
  }

  keep() {}

  startOver() {
    this.#token = null;
  }
}

/** @type {Screen} */
export function adopt(connection) {
  return () => {
    const { welcome } = connection;
    if (!welcome) return LOADING;
    const words = t.profile;
    const present = me.saved;
    const accept = () => {
      me.keep(welcome);
      go("", { replace: true });
    };
    return {
      content: h(
        "section.panel.stack.alone",
        h("h2", words.adopt(welcome.name)),
        h("p", words.adoptMeans),
        present && present.token !== welcome.token && h("p.fault", words.replaces(present.name)),
        h(
          ".row",
          button(t.page.no, () => go("", { replace: true })),
          button(t.page.yes, accept, "primary"),
        ),
      ),
    };
  };
}
