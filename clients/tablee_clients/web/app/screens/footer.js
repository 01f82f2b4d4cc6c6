import { about } from "../connection/about.js";
import { h } from "../page/dom.js";
import { openSheet } from "../page/sheet.js";
import { t } from "../phrases/language.js";

/** The operator's contact and legal notice, for anyone, with a name or without. */
export function footer() {
  /** @param {string} title @param {string | null | undefined} text */
  const opener = (title, text) =>
    text &&
    h(
      "button.text-button",
      {
        type: "button",
        onclick: () => openSheet(() => ({ title, content: h("p.verbatim", text) })),
      },
      title,
    );
  return h(
    ".footer",
    opener(t.home.contact, about?.contact),
    opener(t.home.notice, about?.notice),
    about && h("small", `Tablée ${about.version}`),
  );
}
