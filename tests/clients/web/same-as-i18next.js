// Says each phrase of a folder with the page's translator and with i18next, and compares them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import i18next from "i18next";

const { source, folder, served } = JSON.parse(readFileSync(0, "utf8"));
const { translator } = await import(`data:text/javascript,${encodeURIComponent(source)}`);

for (const [lng, catalog] of Object.entries(served)) {
  const translation = JSON.parse(readFileSync(`${folder}/locales/${lng}.json`, "utf8"));
  const theirs = await i18next
    .createInstance()
    .init({ lng, resources: { [lng]: { translation } }, interpolation: { escapeValue: false } });
  const ours = translator(() => catalog);
  for (const [key, phrase] of Object.entries(catalog.phrases)) {
    const stem = key.replace(/_(one|many|other|vowel)$/, "");
    const blanks = [...phrase.matchAll(/{{(\w+)(, list)?}}/g)];
    const values = Object.fromEntries(blanks.map(([, name, list]) => [name, list ? ["0", "19"] : "<é$&>"]));
    for (const count of [0, 1, 2, 1_000_000])
      for (const context of [undefined, "vowel"])
        assert.equal(ours(stem, { ...values, count, context }), theirs(stem, { ...values, count, context }));
  }
}
