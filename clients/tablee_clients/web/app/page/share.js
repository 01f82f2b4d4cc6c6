// A link to pass on: as a QR code, and as text to copy.

/** @import { Connection } from "../connection/connection.js" */
import { t } from "../phrases/language.js";
import { icon } from "./art.js";
import { h } from "./dom.js";
import { pause } from "./motion.js";
import { notify } from "./notices.js";
import { redraw } from "./redraw.js";
import { form, submitButton } from "./widgets.js";

const QUIET_ZONE = 4;
const RETRY_MS = 3000;

/** The server draws the codes. An empty one is on its way. @type {Map<string, string[]>} */
const codes = new Map();

/** @param {Connection} connection @param {string} url */
export function qrCode(connection, url) {
  if (!codes.has(url) && connection.online) {
    codes.set(url, []);
    connection.request("qr", { text: url }).then(
      ({ rows }) => codes.set(url, rows),
      () =>
        pause(RETRY_MS)
          .then(() => codes.delete(url))
          .then(redraw),
    );
  }
  const rows = codes.get(url) ?? [];
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return h(
    "svg.qr",
    { viewBox, role: "img", "aria-label": t.page.qrCode },
    h("path", { d: runs.join("") }),
  );
}

/** @param {string} label @param {string} url */
export function copyable(label, url) {
  return form(
    (_, element) => copy(/** @type {HTMLInputElement} */ (element.elements[0])),
    "inline copyable",
    h("input", { readonly: true, value: url, "aria-label": label }),
    submitButton([icon("copy"), t.page.copy]),
  );
}

/** @param {HTMLInputElement} input */
async function copy(input) {
  input.focus();
  input.select();
  // Plain http has no `navigator.clipboard`; the older command still works there.
  const copied =
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(input.value).then(
      () => true,
      () => false,
    ));
  notify(copied ? t.page.copied : t.page.copyYourself);
}
