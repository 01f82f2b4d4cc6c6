// The level, as a hemicycle of twenty benches with a needle.

import { assets, h, times } from "../../table/api.js";

const { symbol, t } = assets("49.3");

const LEVELS = 20;
export const MARKED = 9;
/** Two digits must fit a bench in any device's font. */
const SQUEEZED = { textLength: 16, lengthAdjust: "spacingAndGlyphs" };

/** In degrees from upright. @param {number} level */
export function angleOf(level) {
  return ((level + 0.5) * 180) / LEVELS - 90;
}

/**
 * @typedef {object} Marks
 * @property {number[]} [reachable] The levels that the cards picked lead to.
 * @property {number[]} [covered] Those from which the hand reaches 9.
 * @property {number[]} [lost] Those of them that only the cards picked cover.
 * @property {boolean} [opposed] Whether 9 is what the viewer plays against.
 */

/** @param {number} level @param {Marks} [marks] */
export function gauge(level, { reachable = [], covered = [], lost = [], opposed = false } = {}) {
  const benches = times(LEVELS, (bench) => {
    const looks = [
      bench === MARKED && (opposed ? "opposed" : "marked"),
      bench === level && "reached",
      reachable.includes(bench) && "reachable",
    ];
    const angle = angleOf(bench);
    return h(
      "g.bench",
      { class: looks, transform: `rotate(${angle})` },
      h("use", { href: symbol("bench") }),
      h(
        "text",
        { transform: `translate(0 -146) rotate(${-angle})`, ...(bench > 9 && SQUEEZED) },
        bench,
      ),
      bench === MARKED && h("use", { href: symbol(opposed ? "cross" : "star") }),
      covered.includes(bench) &&
        h("use.covered", { href: symbol("band"), class: lost.includes(bench) && "lost" }),
      reachable.includes(bench) && h("path.aim", { d: "M0-44V-126" }),
    );
  });
  return h(
    "svg.gauge",
    { viewBox: "-180 -184 360 208", role: "img", "aria-label": t("level", { level }) },
    h("use", { href: symbol("chamber") }),
    benches,
    h("use.bumper", { href: symbol("bumper"), x: -146, "data-spot": "end-0" }),
    h("use.bumper", { href: symbol("bumper"), x: 146, "data-spot": `end-${LEVELS - 1}` }),
    h(
      "g.needle",
      { "data-spot": "needle", vars: { angle: `${angleOf(level)}deg` } },
      h("use", { href: symbol("needle") }),
    ),
    h(
      "g",
      { "data-spot": "tribune" },
      h("use", { href: symbol("tribune") }),
      h("text.level", { y: -6 }, level),
    ),
  );
}
