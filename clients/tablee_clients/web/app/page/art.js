// Drawings are the symbols of a few SVG files. They are put into the page, where they take its
// colours, and since some browsers refuse `<use>` across files under a strict security policy.

import { h } from "./dom.js";

/** @param {URL} file */
export async function loadArt(file) {
  const source = await (await fetch(file)).text();
  const sheet = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  document.getElementById("art")?.append(sheet);
}

/** A drawing that fills its box. @param {string[]} layers */
export function art(...layers) {
  const uses = layers.map((name) => h("use", { href: `#art-${name}` }));
  return h("svg.art", { class: `art-${layers[0]}`, "aria-hidden": true }, uses);
}

/** A line drawing in the colour of the text. @param {string} name */
export function icon(name) {
  return h("svg.icon", { "aria-hidden": true }, h("use", { href: `#icon-${name}` }));
}
