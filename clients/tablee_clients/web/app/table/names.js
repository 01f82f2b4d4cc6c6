// Names as they are shown.

import { t } from "../i18n/language.js";

/** What the server leaves of a deleted player's name. */
const ERASED = "?";
const SHORT_NAME = 5;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufefc]/;
/** Cyrillic and Greek letters, and under each the Latin one that it is drawn like. */
const FOREIGN = "АВЕКМНОРСТХЅІЈаеорсухѕіјΑΒΕΖΗΙΚΜΝΟΡΤΥΧοI";
const LATIN = "ABEKMHOPCTXSlJaeopcyxsijABEZHlKMNOPTYXol";

/** The same for two names that a reader can't tell apart. @param {string} name */
function lookOf(name) {
  const visible = name.normalize("NFKD").replace(/[\p{Cf}\p{Variation_Selector}\u034f]/gu, "");
  const letters = [...visible.replace(/\s+/g, " ").trim()];
  return letters.map((letter) => LATIN[FOREIGN.indexOf(letter)] ?? letter).join("");
}

/** Namesakes are numbered, and no name can reorder a sentence around it. @param {string[]} given */
export function tellApart(given) {
  const names = given.map((name) => (name === ERASED ? t("room.erased") : name));
  const looks = names.map(lookOf);
  const taken = new Set(looks);
  return names.map((name, index) => {
    let shown = name;
    if (looks.indexOf(looks[index]) !== looks.lastIndexOf(looks[index])) {
      // A long name's number goes first, where a narrow seat cannot cut it off.
      for (let n = 1; taken.has(lookOf(shown)); n++)
        shown = looks[index].normalize().length > SHORT_NAME ? `(${n}) ${name}` : `${name} (${n})`;
      taken.add(lookOf(shown));
    }
    return RIGHT_TO_LEFT.test(shown) ? `\u2068${shown}\u2069` : shown;
  });
}

/** Whether one person may have typed both, with less care for capitals and accents.
 * @param {string} one @param {string} other */
export function sameName(one, other) {
  return one.localeCompare(other, "en", { sensitivity: "base" }) === 0;
}
