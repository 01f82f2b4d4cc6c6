/** @import { RoomModel } from "./model.js" */
import { t } from "../../i18n/language.js";
import { about } from "../../platform/about.js";
import { copyable } from "../../ui/copyable.js";
import { h } from "../../ui/dom.js";
import { button } from "../../ui/widgets.js";
import { prompt } from "./prompt.js";

/** For a host who may be waiting for strangers. @param {RoomModel} model */
export function unlistedNotice({ room, host }) {
  if (room.listed || !host?.may("configure")) return null;
  return prompt(
    "unlisted",
    t("room.unlisted"),
    button(t("room.list"), () => host.ask("configure", { listed: true })),
  );
}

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
