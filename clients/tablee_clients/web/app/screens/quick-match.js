/** @import { Refusal } from "../connection/refusal.js" */
/** @import { Screen } from "./frame.js" */
import { asRefusal } from "../connection/refusal.js";
import { credit, gameOf, infoOf } from "../games/catalog.js";
import { portrait, times } from "../games/pieces.js";
import { go } from "../page/address.js";
import { art } from "../page/art.js";
import { h } from "../page/dom.js";
import { button, link } from "../page/widgets.js";
import { t } from "../phrases/language.js";
import { deadEnd } from "./frame.js";

/** @type {Screen} */
export function quickMatch(connection, game, until) {
  /** @type {Wire.Queue | null} */
  let queue = null;
  /** @type {Refusal | null} */
  let refusal = null;
  connection.listen((message) => {
    if (message.type === "queue") queue = message;
    if (message.type === "matched") go(message.room, { replace: true });
    if (message.type === "welcome") {
      refusal = null;
      connection.request("quick_match", { game }).catch((error) => (refusal = asRefusal(error)));
    }
  }, until);
  until.addEventListener("abort", () => connection.request("leave_queue", {}).catch(asRefusal));

  return () => {
    if (refusal) return deadEnd(refusal);
    const words = t.quick;
    const [info, { look }] = [infoOf(connection, game), gameOf(game)];
    const { waiting = 1, needed = 1, offer_bots = false } = queue ?? {};
    return {
      title: words.title,
      content: h(
        "section.panel.stack.alone",
        h(".cover", { class: look }, art(`${look}-cover`), h("h2", info.title)),
        h(
          ".queue",
          times(needed, (seat) =>
            seat < waiting ? portrait(seat, {}) : h("span.portrait.awaited"),
          ),
        ),
        h("p", { role: "status" }, words.waiting(waiting, needed), offer_bots && ` ${words.quiet}`),
        offer_bots &&
          button(
            words.withBots,
            () => connection.request("quick_match", { game, bots: true }),
            "primary",
          ),
        link(t.page.cancel, ""),
        credit(info),
      ),
    };
  };
}
