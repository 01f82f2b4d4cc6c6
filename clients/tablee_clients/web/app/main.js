// Tablée's web client. It starts the router once it has words to say.

import { Refusal } from "../sdk/errors.js";
import { explain } from "./i18n/errors.js";
import { loadWords } from "./i18n/language.js";
import { refreshAbout } from "./platform/about.js";
import { startRouter } from "./router.js";
import { notify } from "./ui/notices.js";

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  notify(explain(event.reason));
});

refreshAbout();
loadWords("")
  .then(startRouter)
  .then(() => window.started(), window.started);
