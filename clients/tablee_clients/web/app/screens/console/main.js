// Starts the operator's console. It is a page of its own, and no player loads it.

/** @import { Page } from "../../ui/frame.js" */
/** @import { Tab } from "./model.js" */
import { loadWords, t } from "../../i18n/language.js";
import { navigateWith } from "../../platform/navigation.js";
import { paintWith } from "../../platform/redraw.js";
import { closeDialog } from "../../ui/dialog.js";
import { h, icon } from "../../ui/dom.js";
import { failure, LOADING, paint } from "../../ui/frame.js";
import { notify } from "../../ui/notices.js";
import { settingsButtons } from "../../ui/settings.js";
import { iconButton } from "../../ui/widgets.js";
import { login } from "./login.js";
import { ConsoleModel } from "./model.js";
import { playersTab } from "./players.js";
import { reportsTab } from "./reports.js";
import { sanctionsTab } from "./sanctions.js";
import { serverTab } from "./server.js";
import { tablesTab } from "./tables.js";
import { explainToOperator } from "./words.js";

/** @type {Tab[]} */
const TABS = [reportsTab, playersTab, tablesTab, sanctionsTab, serverTab];

const model = new ConsoleModel();

addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name !== "Refusal") return;
  event.preventDefault();
  notify(explainToOperator(event.reason));
});

Promise.all([loadWords(""), loadWords("app/screens/console/")])
  .then(() => navigateWith(open))
  .then(() => window.started(), window.started);

async function open() {
  closeDialog();
  const tab = TABS.find(({ name }) => location.hash === `#${name}`) ?? TABS[0];
  model.show(tab);
  paintWith(() => {
    try {
      const banner = model.status?.maintenance && t("console.inMaintenance");
      paint(model.connection.secret ? page(tab) : login(model), model.connection.trouble, banner);
    } catch (error) {
      reportError(error);
      paint(failure(t("errors.no_screen")), null);
    }
  });
}

/** @param {Tab} tab @returns {Page} */
function page(tab) {
  const waiting = model.status?.open_reports;
  const label = t(`console.tabs.${tab.name}`);
  const links = TABS.map((other) =>
    h(
      "a",
      { href: `#${other.name}`, "aria-current": other === tab ? "page" : null },
      icon(other.picture),
      t(`console.tabs.${other.name}`),
      other === reportsTab && !!waiting && h("span.badge", waiting),
      other === serverTab && model.degraded && h("span.badge", "!"),
    ),
  );
  return {
    title: (waiting ? `(${waiting}) ` : "") + t("console.title"),
    heading: [t("console.title"), " ", h("small", label)],
    look: "console",
    tools: [settingsButtons(), iconButton("close", t("console.lock"), () => model.lock())],
    navigation: h("nav.tabs", links),
    content: model.status ? tab.draw(model) : LOADING.content,
  };
}
