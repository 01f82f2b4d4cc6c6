// What each device chooses for itself.

import { language, switchLanguage, t } from "../i18n/language.js";
import { contents } from "../platform/loader.js";
import { prefer, preferences } from "../platform/storage.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { notify } from "./notices.js";
import { choice, iconButton, toggle } from "./widgets.js";

/** @type {[string, string][]} */
const LANGUAGES = Object.entries(contents.languages).map(([code, { name }]) => [code, name]);

/** @param {string} code */
function choose(code) {
  switchLanguage(code).catch(() => notify(t("errors.offline")));
}

export function deviceSettings() {
  return [
    choice(t.wording("settings.language"), LANGUAGES, language, choose),
    choice(
      t.wording("settings.theme"),
      [
        ["", t("settings.auto")],
        ["light", t("settings.light")],
        ["dark", t("settings.dark")],
      ],
      preferences.theme,
      (theme) => prefer({ theme }),
    ),
    toggle(t.wording("settings.sound"), preferences.sound, (sound) => prefer({ sound })),
    "vibrate" in navigator &&
      toggle(t.wording("settings.vibration"), preferences.vibration, (vibration) =>
        prefer({ vibration }),
      ),
    toggle(t.wording("settings.tips"), preferences.tips, (tips) => prefer({ tips, tipsSeen: [] })),
  ];
}

export function settingsButtons() {
  const open = () =>
    openDialog(() => ({ title: t("settings.title"), content: h(".settings", deviceSettings()) }));
  // With more than two, the bar offers English alone, and the settings have the rest.
  const others = LANGUAGES.filter(
    ([code]) => code !== language && (LANGUAGES.length < 3 || code === "en"),
  );
  return [
    others.map(([code, name]) =>
      h("button.text-button", { type: "button", lang: code, onclick: () => choose(code) }, name),
    ),
    iconButton("settings", t("settings.title"), open),
  ];
}
