// A game's own words and drawings, which the catalogue loads before its `game.js` is used.

/** @import { GameFiles } from "../platform/loader.js" */
import { loadWords, wordsOf } from "../i18n/language.js";
import { contents, fetchText, fileUrl, loadStyles } from "../platform/loader.js";
import { drawing } from "../ui/dom.js";

/** @param {string} id @returns {GameFiles | undefined} None if the server lacks that game. */
export function filesOf(id) {
  return Object.hasOwn(contents.games, id) ? contents.games[id] : undefined;
}

/** @param {string} id The game's. */
export function assets(id) {
  const folder = filesOf(id)?.folder ?? "generic";
  /** For the `href` of a `<use>`. @param {string} name An id in its `art.svg`. */
  const symbol = (name) => `#${folder}_${name}`;
  return {
    /** Looks a phrase up in its `locales`. */
    t: wordsOf(`app/games/${folder}/`),
    symbol,
    /** That symbol as a drawing, sized by the font. @param {string} name */
    art: (name) => drawing(name, symbol(name)),
  };
}

/** @param {string} id @param {string} name @returns {string | null} Null if it has no such one. */
export function symbolOf(id, name) {
  const href = assets(id).symbol(name);
  return document.getElementById(href.slice(1)) && href;
}

/** The class under which its styles apply. @param {string} id */
export function classOf(id) {
  return `game-${filesOf(id)?.folder ?? "generic"}`;
}

/** @param {GameFiles} files */
export function loadAssets({ folder, words, art, styles }) {
  const path = `app/games/${folder}/`;
  return Promise.all([
    words && loadWords(path),
    art && fetchText(fileUrl(`${path}art.svg`)).then((source) => addSymbols(source, `${folder}_`)),
    ...styles.map((name) => loadStyles(fileUrl(path + name))),
  ]);
}

/** Add a file of symbols, with a prefix on its ids so that they can clash with no others.
 * @param {string} source @param {string} prefix */
function addSymbols(source, prefix) {
  const file = new DOMParser().parseFromString(source, "image/svg+xml");
  const fault = file.querySelector("parsererror");
  if (fault) return console.error(`${prefix}art.svg: ${fault.textContent}`);
  const own = new Set([...file.querySelectorAll("[id]")].map(({ id }) => id));
  for (const element of file.querySelectorAll("*")) {
    for (const attribute of element.attributes) {
      const reference = attribute.localName === "href" ? /^(#)(.*)/ : /(url\(["']?#)([^"')]*)/;
      attribute.value = attribute.value.replace(reference, (whole, opening, id) =>
        own.has(id) ? opening + prefix + id : whole,
      );
    }
    element.id &&= prefix + element.id;
  }
  document.getElementById("art")?.append(file.documentElement);
}
