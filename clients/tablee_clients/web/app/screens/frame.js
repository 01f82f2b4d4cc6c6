// What surrounds every screen: the bar, the theme, the sheet, and word of the connection.

/** @import { Connection } from "../connection/connection.js" */
/** @import { Refusal } from "../connection/refusal.js" */
/** @import { Child } from "../page/dom.js" */
import { art, icon } from "../page/art.js";
import { h, patch } from "../page/dom.js";
import { drawNotices } from "../page/notices.js";
import { preferences } from "../page/preferences.js";
import { redraw } from "../page/redraw.js";
import { paintSheet } from "../page/sheet.js";
import { link } from "../page/widgets.js";
import { language, t } from "../phrases/language.js";
import { settingsButtons } from "./settings.js";

/**
 * @typedef {object} Page
 * @property {Child} content
 * @property {string} [title] The tab's, and by default the heading.
 * @property {Child} [heading]
 * @property {Child} [tools]
 * @property {string} [look] Classes for the whole document.
 * @property {string} [place] When this or the address changes, the page scrolls back to its top.
 */
/**
 * Opens a screen, which lasts `until` the address changes, and gives the function that draws it.
 * @typedef {(connection: Connection, argument: string, until: AbortSignal) => () => Page} Screen
 */

const NAME = "Tablée";
const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = redraw;
let lastPlace = "";

/** @type {Page} */
export const LOADING = { content: h(".loading", art("logo")) };

/** @param {Refusal} refusal @param {Child} [otherWay] @returns {Page} */
export function deadEnd(refusal, otherWay) {
  return {
    content: h(
      ".panel.stack.alone",
      art("empty-chair"),
      h("p", { role: "alert" }, refusal.explanation),
      link(t.page.home, "", "primary"),
      otherWay,
    ),
  };
}

/** @param {Page} page @param {Connection | null} connection */
export function paint({ content, title, heading, tools, look = "", place = "" }, connection) {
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

  const trouble = !connection?.refusal && connection?.trouble;
  const notices = drawNotices();
  const covered = paintSheet(notices);
  patch(/** @type {HTMLElement} */ (document.getElementById("page")), [
    h(
      "header.bar",
      h("a.icon-button", { href: "#", "aria-label": t.page.home }, art("logo")),
      h("h1", heading ?? title ?? NAME),
      tools ?? settingsButtons(),
      h(
        ".trouble",
        { role: "status" },
        trouble &&
          h("p", icon("away"), trouble.code === "offline" ? t.page.offline : trouble.explanation),
      ),
    ),
    h("main", { tabindex: -1 }, content),
    !covered && notices,
  ]);
  if (lastPlace !== location.hash + place) scrollTo(0, 0);
  lastPlace = location.hash + place;
}
