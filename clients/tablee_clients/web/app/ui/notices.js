// Passing words: notices for everyone, and a live region for those who use a screen reader.

import { t } from "../i18n/language.js";
import { redraw } from "../platform/redraw.js";
import { h } from "./dom.js";
import { iconButton } from "./widgets.js";

const NOTICE_MS = 6000;
const SPOKEN_MS = 4000;

/** @type {{text: string, lasting: boolean, subject: string}[]} */
let notices = [];

/** @param {string} text
 * @param {{lasting?: boolean, subject?: string}} [how] A lasting one stays until it is closed, or
 * until another on the same subject takes its place. */
export function notify(text, { lasting = false, subject = text } = {}) {
  const notice = { text, lasting, subject };
  notices = [...notices.filter((other) => other.subject !== subject).slice(-2), notice];
  if (!lasting) setTimeout(() => dismiss(notice), NOTICE_MS);
  redraw();
}

/** @param {string} subject */
export function withdraw(subject) {
  notices = notices.filter((other) => other.subject !== subject);
  redraw();
}

/** @param {object} notice */
function dismiss(notice) {
  notices = notices.filter((other) => other !== notice);
  redraw();
}

export function drawNotices() {
  return h(
    ".notices",
    { role: "status" },
    notices.map((notice) =>
      h(
        ".notice",
        { key: notice.text, class: notice.lasting && "lasting" },
        h("p", notice.text),
        notice.lasting && iconButton("close", t("page.close"), () => dismiss(notice)),
      ),
    ),
  );
}

/** Lines are soon removed: in a memory game, the region must not become a history.
 * @param {string} text */
export function speak(text) {
  const line = document.createElement("p");
  line.textContent = text;
  document.getElementById("spoken")?.append(line);
  setTimeout(() => line.remove(), SPOKEN_MS);
}
