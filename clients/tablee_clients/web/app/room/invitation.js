/** @import { Visit } from "./visit.js" */
import { about, linkTo } from "../connection/about.js";
import { h } from "../page/dom.js";
import { copyable, qrCode } from "../page/share.js";
import { t } from "../phrases/language.js";

/** @param {Visit} visit */
export function invitation({ room, member }) {
  const url = linkTo(room.room);
  return h(
    ".invitation",
    qrCode(member.connection, url),
    h(
      ".stack",
      h("p", about?.public ? t.room.scan : t.room.scanAtHome),
      h("p.code", h("small", t.room.code), h("b", room.room)),
    ),
    copyable(t.room.link, url),
  );
}
