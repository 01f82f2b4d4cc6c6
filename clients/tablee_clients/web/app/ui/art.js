// Drawings are SVG symbols inside the page, where they take its colours, and since some browsers
// refuse `<use>` across files under a strict security policy. The server writes `art.svg` into it.

import { h } from "./dom.js";

/** Add a file of symbols, with a prefix on its ids so that they can clash with no others.
 * @param {string} source @param {string} prefix */
export function addSymbols(source, prefix) {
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

/** Symbols, one over the other, that fill their box.
 * @param {string} name Gives it the class `art-name`. @param {(string | null)[]} hrefs */
export function drawing(name, ...hrefs) {
  const uses = hrefs.map((href) => href && h("use", { href }));
  return h("svg.art", { class: `art-${name}`, "aria-hidden": true }, uses);
}

/** One of the page's own drawings. @param {string} name */
export function art(name) {
  return drawing(name, `#art-${name}`);
}

/** A line drawing in the colour of the text. @param {string} name */
export function icon(name) {
  return h("svg.icon", { "aria-hidden": true }, h("use", { href: `#icon-${name}` }));
}
