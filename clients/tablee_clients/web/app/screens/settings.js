// What each device chooses for itself.

import { h } from "../page/dom.js";
import { prefer, preferences } from "../page/preferences.js";
import { openSheet } from "../page/sheet.js";
import { choice, iconButton, toggle } from "../page/widgets.js";
import { language, LANGUAGES, speakIn, t } from "../phrases/language.js";

export function deviceSettings() {
  const words = t.settings;
  return [
    choice(
      words.language,
      [...LANGUAGES].map(([code, phrases]) => [code, phrases.ownName]),
      language,
      speakIn,
    ),
    choice(
      words.theme,
      [
        ["", words.auto],
        ["light", words.light],
        ["dark", words.dark],
      ],
      preferences.theme,
      (theme) => prefer({ theme }),
    ),
    toggle(words.sound, preferences.sound, (sound) => prefer({ sound })),
    "vibrate" in navigator &&
      toggle(words.vibration, preferences.vibration, (vibration) => prefer({ vibration })),
    toggle(words.tips, preferences.tips, (tips) => prefer({ tips, tipsSeen: [] })),
  ];
}

export function settingsButtons() {
  const open = () =>
    openSheet(() => ({ title: t.settings.title, content: h(".settings", deviceSettings()) }));
  const others = [...LANGUAGES].filter(([code]) => code !== language);
  return [
    others.map(([code, { ownName }]) =>
      h(
        "button.text-button",
        { type: "button", lang: code, onclick: () => speakIn(code) },
        ownName,
      ),
    ),
    iconButton("settings", t.settings.title, open),
  ];
}
