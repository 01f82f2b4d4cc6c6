// The way into a tournament: its QR code, its code and its link.

/** @import { QrCode } from "../../session/qr-code.js" */
/** @import { TournamentModel } from "./model.js" */
import { t } from "../../i18n/language.js";
import { about } from "../../platform/about.js";
import { copyable } from "../../ui/copyable.js";
import { h } from "../../ui/dom.js";
import { panel } from "../../ui/widgets.js";

/** @param {TournamentModel} model @param {QrCode} qrCode */
export function invitePanel({ code }, qrCode) {
  return panel(
    t("room.invite"),
    h(
      ".invitation",
      qrCode.draw(),
      h(".stack", h("p", about?.public ? t("room.scan") : t("room.scanAtHome")), codeOf(code)),
      copyable(t("tournament.link"), qrCode.url),
    ),
  );
}

/** For a screen that is read from afar, where nothing can be copied.
 * @param {TournamentModel} model @param {QrCode} qrCode */
export function poster({ code, tournament }, qrCode) {
  const address = qrCode.url.replace(/^https?:\/\/|\/?#.*/g, "");
  const call = tournament.status === "waiting" ? t("tournament.tv.scan") : t("tournament.tv.late");
  return h(
    "section.panel.invitation.poster",
    qrCode.draw(),
    h(".stack", h("h2", call), codeOf(code), h("p.quiet", t("tournament.tv.orType", { address }))),
  );
}

/** @param {string} code */
function codeOf(code) {
  return h("p.code", h("small", t("room.code")), h("b", code));
}
