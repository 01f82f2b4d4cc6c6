/** @import { RoomModel } from "./model.js" */
import { t } from "../../i18n/language.js";
import { about } from "../../platform/about.js";
import { copyable } from "../../ui/copyable.js";
import { h } from "../../ui/dom.js";

/** @param {RoomModel} model */
export function invitation({ room, qrCode }) {
  return h(
    ".invitation",
    qrCode.draw(),
    h(
      ".stack",
      h("p", about?.public ? t("room.scan") : t("room.scanAtHome")),
      h("p.code", h("small", t("room.code")), h("b", room.room)),
    ),
    copyable(t("room.link"), qrCode.url),
  );
}
