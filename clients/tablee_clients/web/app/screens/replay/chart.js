// The course of a match: one line for each seat, told apart by its dashes as well as its colour.

import { seatColour } from "../../table/pieces.js";
import { h } from "../../ui/dom.js";

const [WIDTH, HEIGHT, MARGIN] = [300, 80, 30];

/**
 * @param {object} chart
 * @param {string} chart.title
 * @param {[number, number][][]} chart.lines By seat: positions and their values.
 * @param {[number, number]} chart.range @param {(value: number) => string} chart.label
 * @param {number[]} chart.flags Positions to mark.
 * @param {number} chart.last @param {number} chart.at
 * @param {(position: number) => void} chart.seek
 */
export function chart({ title, lines, range: [low, high], label, flags, last, at, seek }) {
  /** @param {number} position */
  const x = (position) => ((position / Math.max(1, last)) * WIDTH).toFixed(1);
  /** @param {number} value */
  const y = (value) => HEIGHT - ((value - low) / (high - low)) * HEIGHT;
  /** @param {MouseEvent & {currentTarget: Element}} event */
  function onclick({ clientX, currentTarget }) {
    const box = currentTarget.getBoundingClientRect();
    const across = ((clientX - box.x) / box.width) * (MARGIN + WIDTH + 4) - MARGIN;
    seek(Math.round((across / WIDTH) * last));
  }
  return [
    h("h3", title),
    h(
      "svg.chart",
      {
        viewBox: `${-MARGIN} -8 ${MARGIN + WIDTH + 4} ${HEIGHT + 22}`,
        role: "img",
        "aria-label": title,
        onclick,
      },
      [low, high].map((value) => [
        h("path.grid", { d: `M0 ${y(value)}H${WIDTH}` }),
        h("text", { x: -4, y: y(value) }, label(value)),
      ]),
      h("path.cursor", { d: `M${x(at)} -6V${HEIGHT + 4}` }),
      lines.map((points, seat) =>
        h("polyline.course", {
          class: seatColour(seat),
          points: points
            .map(([position, value]) => `${x(position)},${y(value).toFixed(1)}`)
            .join(" "),
        }),
      ),
      flags.map((position) => h("path.flag", { d: `M${x(position)} ${HEIGHT + 4}l4 8h-8z` })),
    ),
  ];
}

/** @param {string[]} names */
export function legend(names) {
  const sample = (/** @type {number} */ seat) =>
    h(
      "svg",
      { viewBox: "0 0 28 6", "aria-hidden": true },
      h("path.course", { class: seatColour(seat), d: "M1 3H27" }),
    );
  return h(
    "ul.legend",
    names.map((name, seat) => h("li", sample(seat), name)),
  );
}
