/** @import { Screen } from "../../session/session.js" */
import { Refusal } from "../../../sdk/errors.js";
import { loadGame } from "../../games/catalog.js";
import { cover, credit, infoOf } from "../../games/presentation.js";
import { t } from "../../i18n/language.js";
import { currentTarget, go } from "../../platform/navigation.js";
import { asRefusal } from "../../session/session.js";
import { face, times } from "../../table/pieces.js";
import { h } from "../../ui/dom.js";
import { deadEnd } from "../../ui/frame.js";
import { notify } from "../../ui/notices.js";
import { button, link } from "../../ui/widgets.js";

const LATE_MATCH_MS = 10_000;

/** @type {Screen} */
export function screen(session, { argument: game }, until) {
  loadGame(game);
  /** @type {Wire.Queue | null} */
  let queue = null;
  /** @type {Refusal | null} */
  let refusal = null;
  let bots = false;
  async function enter() {
    /** @param {{resume?: boolean}} how */
    const ask = (how) => session.request("quick_match", { game, bots, ...how }).catch(asRefusal);
    let reply = await ask({ resume: true });
    // An older node of a cluster does not know it.
    if (reply instanceof Refusal && reply.field === "resume") reply = await ask({});
    // After a lost connection, the next `welcome` asks again.
    refusal = reply instanceof Refusal && !session.trouble ? reply : null;
  }
  session.listen((message) => {
    if (message.type === "queue") queue = message;
    if (message.type === "matched") go(message.room, { replace: true });
    if (message.type === "matched" && message.game !== game) notify(t("quick.stillRunning"));
    if (message.type === "welcome") enter();
  }, until);
  until.addEventListener("abort", () => {
    session.request("leave_queue", {}).catch(asRefusal);
    // It may be too late: a match that has begun would be lost on the clock.
    session.listen(
      (message) =>
        message.type === "matched" && currentTarget().screen === "home" && go(message.room),
      AbortSignal.timeout(LATE_MATCH_MS),
    );
  });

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
          !bots &&
          button(
            t("quick.withBots"),
            () => {
              bots = true;
              return enter();
            },
            "primary",
          ),
        link(t("page.cancel"), ""),
        credit(info),
      ),
    };
  };
}
