// A link to this server as a QR code, which the server draws.

/** @import { Session } from "./session.js" */
import { Refusal } from "../../sdk/errors.js";
import { t } from "../i18n/language.js";
import { aboutRefreshed, linkTo } from "../platform/about.js";
import { h } from "../ui/dom.js";
import { asRefusal } from "./session.js";

const QUIET_ZONE = 4;

export class QrCode {
  /** @type {string[]} */
  #rows = [];
  /** The link that was last asked for. */
  #asked = "";
  #session;
  #path;
  #until;

  /** @param {Session} session @param {string} path @param {AbortSignal} until */
  constructor(session, path, until) {
    this.#session = session;
    this.#path = path;
    this.#until = until;
  }

  get url() {
    return linkTo(this.#path);
  }

  /** Call it whenever the code is about to be shown. It costs nothing once that is done. */
  async load() {
    await this.#fetch();
    // A laptop that has changed networks has another address.
    await aboutRefreshed;
    await this.#fetch();
  }

  draw() {
    const rows = this.#asked === this.url ? this.#rows : [];
    const runs = rows.flatMap((row, y) =>
      [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
    );
    const side = rows.length + 2 * QUIET_ZONE;
    const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
    return h(
      "svg.qr",
      { viewBox, role: "img", "aria-label": t("page.qrCode") },
      h("path", { d: runs.join("") }),
    );
  }

  async #fetch() {
    const text = this.url;
    if (text === this.#asked) return;
    [this.#asked, this.#rows] = [text, []];
    const reply = await this.#session
      .request("qr", { text }, { signal: this.#until })
      .catch(asRefusal);
    if (text !== this.#asked) return;
    if (reply instanceof Refusal) this.#asked = "";
    else this.#rows = reply.rows;
  }
}
