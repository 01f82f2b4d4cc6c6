/** @import { RoomModel } from "./model.js" */
import { t } from "../../i18n/language.js";
import { go } from "../../platform/navigation.js";
import { closing, confirmFirst, openDialog } from "../../ui/dialog.js";
import { h, icon } from "../../ui/dom.js";
import { deviceSettings } from "../../ui/settings.js";
import { button, summary } from "../../ui/widgets.js";
import { invitation } from "./invitation.js";
import { giveUpButton } from "./prompts.js";
import { backButton } from "./schedule.js";
import { seatList } from "./seats.js";
import { freeTextSwitch, paceAndAid, waitSwitch } from "./setup.js";

/** @param {RoomModel} model */
export function openMenu(model) {
  if (!model.room.schedule) model.qrCode.load();
  openDialog(() => {
    const { room, host, seated } = model;
    const playing = room.status === "playing";
    const seatedInMatch = playing && seated.length > 0;
    async function leave() {
      await model.guests.leaveWithOwner();
      await model.member.ask("leave", {});
      go("");
    }
    return {
      title: t("room.menu"),
      content: [
        playing && [
          seatList(model),
          h(".settings", host && paceAndAid(room, host)),
          !room.schedule && h("details", h("summary", t("room.invite")), invitation(model)),
          h(
            "details",
            h("summary", t("room.options")),
            h(".settings", summary(model.game.summary(room.options))),
          ),
        ],
        h(
          ".row",
          giveUpButton(model),
          room.schedule
            ? backButton(model)
            : button(
                t("room.leave"),
                seatedInMatch
                  ? () =>
                      confirmFirst(
                        t("room.leave"),
                        room.rated ? t("room.leaveRated") : t("room.leaveMeans"),
                        leave,
                      )
                  : closing(leave),
                "danger",
              ),
        ),
        h(
          ".settings",
          playing && host && [freeTextSwitch(room, host), waitSwitch(room, host)],
          deviceSettings(),
        ),
        model.role !== "screen" &&
          !room.schedule &&
          h(
            "a.button",
            { href: `#screen/${room.room}`, target: "_blank" },
            icon("screen"),
            t("screen.open"),
          ),
      ],
    };
  });
}
