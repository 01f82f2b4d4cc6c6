/** @import { Visit } from "./visit.js" */
import { go } from "../page/address.js";
import { icon } from "../page/art.js";
import { h } from "../page/dom.js";
import { closing, confirmFirst, openSheet } from "../page/sheet.js";
import { button } from "../page/widgets.js";
import { t } from "../phrases/language.js";
import { deviceSettings } from "../screens/settings.js";
import { giveUp } from "./calls.js";
import { invitation } from "./invitation.js";
import { seatList } from "./seats.js";
import { freeTextSwitch } from "./setup.js";

/** @param {Visit} visit */
export function openMenu(visit) {
  openSheet(() => {
    const { room, host, seated } = visit;
    const words = t.room;
    const playing = room.status === "playing";
    const seatedInMatch = playing && seated.length > 0;
    async function leave() {
      await visit.guests.dismiss(visit.guests.members);
      await visit.member.ask("leave", {});
      go("");
    }
    return {
      title: words.menu,
      content: [
        playing && [
          seatList(visit),
          h("details", h("summary", words.invite), invitation(visit)),
          h(
            "details",
            h("summary", words.options),
            h(".settings", visit.game.options(room.options, null)),
          ),
        ],
        h(
          ".row",
          (seatedInMatch || (playing && host)) &&
            button(words.giveUp, () =>
              confirmFirst(words.giveUp, words.giveUpMeans, () => giveUp(visit, true)),
            ),
          button(
            words.leave,
            seatedInMatch
              ? () => confirmFirst(words.leave, words.leaveMeans, leave)
              : closing(leave),
            "danger",
          ),
        ),
        h(
          ".settings",
          playing && !room.rated && host && freeTextSwitch(room, host),
          deviceSettings(),
        ),
        visit.role !== "screen" &&
          h(
            "a.button",
            { href: `#screen/${room.room}`, target: "_blank" },
            icon("screen"),
            t.screen.open,
          ),
      ],
    };
  });
}
