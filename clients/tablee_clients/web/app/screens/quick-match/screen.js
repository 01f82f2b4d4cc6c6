/** @import { Refusal } from "../../../sdk/errors.js" */
/** @import { Screen } from "../../session/session.js" */
import { loadGame } from "../../games/catalog.js";
import { cover, credit, infoOf } from "../../games/presentation.js";
import { t } from "../../i18n/language.js";
import { go } from "../../platform/navigation.js";
import { asRefusal } from "../../session/session.js";
import { face, times } from "../../table/pieces.js";
import { h } from "../../ui/dom.js";
import { deadEnd } from "../../ui/frame.js";
import { button, link } from "../../ui/widgets.js";

/** @type {Screen} */
export function screen(session, { argument: game }, until) {
  loadGame(game);
  /** @type {Wire.Queue | null} */
  let queue = null;
  /** @type {Refusal | null} */
  let refusal = null;
  session.listen((message) => {
    if (message.type === "queue") queue = message;
    if (message.type === "matched") go(message.room, { replace: true });
    if (message.type === "welcome") {
      refusal = null;
      session.request("quick_match", { game }).catch((error) => (refusal = asRefusal(error)));
    }
  }, until);
  until.addEventListener("abort", () => session.request("leave_queue", {}).catch(asRefusal));

  return () => {
    if (refusal) return deadEnd(refusal);
    const info = infoOf(session, game);
    const { waiting = 1, needed = 1, offer_bots = false } = queue ?? {};
    return {
      title: t("quick.title"),
      content: h(
        "section.panel.stack.alone",
        cover(info),
        h(
          ".queue",
          times(needed, (seat) => (seat < waiting ? face(seat, {}) : h("span.portrait.awaited"))),
        ),
        h(
          "p",
          { role: "status" },
          t("quick.waiting", { waiting, needed }),
          offer_bots && ` ${t("quick.quiet")}`,
        ),
        offer_bots &&
          button(
            t("quick.withBots"),
            () => session.request("quick_match", { game, bots: true }),
            "primary",
          ),
        link(t("page.cancel"), ""),
        credit(info),
      ),
    };
  };
}
