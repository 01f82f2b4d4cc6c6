// What surrounds every screen: the bar, the theme, the dialog, and word of the connection.

/** @import { Refusal } from "../../sdk/errors.js" */
/** @import { Child } from "./dom.js" */
import { explain, language, t } from "../i18n/language.js";
import { about } from "../platform/about.js";
import { redraw } from "../platform/redraw.js";
import { preferences } from "../platform/storage.js";
import { openDialog, paintDialog } from "./dialog.js";
import { art, h, icon, patch } from "./dom.js";
import { drawNotices } from "./notices.js";
import { settingsButtons } from "./settings.js";
import { button, link, tapShield } from "./widgets.js";

/**
 * @typedef {object} Page
 * @property {Child} content
 * @property {string} [title] The tab's, and by default the heading.
 * @property {Child} [heading]
 * @property {Child} [tools]
 * @property {Child} [navigation]
 * @property {string} [look] Classes for the whole document.
 * @property {string} [place] When this or the address changes, the page scrolls back to its top.
 */

const NAME = "Tablée";
const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = redraw;
let lastPlace = "";

/** @type {Page} */
export const LOADING = { content: h(".loading", art("logo")) };

/** @param {Pick<Refusal, "code" | "message"> & Partial<Refusal>} refusal
 * @param {Child} [otherWay] @returns {Page} */
export function deadEnd(refusal, otherWay) {
  return {
    content: h(
      ".panel.stack.alone",
      art("empty-chair"),
      h("p", { role: "alert" }, explain(refusal)),
      link(t("page.home"), "", "primary"),
      otherWay,
    ),
  };
}

/** For a screen that could not be loaded or drawn. @param {string} cause @returns {Page} */
export function failure(cause) {
  const retry = button(t("boot.retry"), () => location.reload());
  return deadEnd({ code: "failure", message: cause }, retry);
}

/** @param {Page} page @param {Refusal | null} trouble Why we are offline.
 * @param {string | null} [banner] It stays above every screen but a match in play. */
export function paint(
  { content, title, heading, tools, navigation, look = "", place = "" },
  trouble,
  banner,
) {
  const root = document.documentElement;
  const theme = preferences.theme || (dark.matches ? "dark" : "light");
  // Setting one of these, even to the value that it has, restyles the whole document.
  for (const [name, value] of Object.entries({
    lang: language,
    class: look,
    "data-theme": theme,
  })) {
    if (root.getAttribute(name) !== value) root.setAttribute(name, value);
  }
  document.title = title ? `${title} · ${NAME}` : NAME;

  const notices = [drawNotices(), tapShield()];
  const covered = paintDialog(notices);
  patch(/** @type {HTMLElement} */ (document.getElementById("page")), [
    h(
      "header.bar",
      h("a.icon-button", { href: "#", "aria-label": t("page.home") }, art("logo")),
      h("h1", heading ?? title ?? NAME),
      tools ?? settingsButtons(),
      h(
        ".trouble",
        { role: "status" },
        trouble &&
          h("p", icon("away"), trouble.code === "offline" ? t("page.offline") : explain(trouble)),
      ),
    ),
    navigation,
    h(
      "main",
      { tabindex: -1 },
      banner && !look.includes("playing") && h("p.page-banner", { role: "status" }, banner),
      content,
    ),
    !covered && notices,
  ]);
  if (lastPlace !== location.hash + place) {
    scrollTo(0, 0);
    const first = document.querySelector("[data-first-focus]");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }
  lastPlace = location.hash + place;
}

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
