import { t } from "../i18n/language.js";
import { about } from "../platform/about.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

/** The operator's contact and legal notice, for anyone, with a name or without. */
export function footer() {
  /** @param {string} title @param {string | null | undefined} text */
  const opener = (title, text) =>
    text &&
    h(
      "button.text-button",
      {
        type: "button",
        onclick: () => openDialog(() => ({ title, content: h("p.verbatim", text) })),
      },
      title,
    );
  return h(
    ".footer",
    opener(t("home.contact"), about?.contact),
    opener(t("home.notice"), about?.notice),
    about && h("small", `Tablée ${about.version}`),
  );
}
