// The last hour of the whole server: counts are added up over its nodes, and times are the worst's.

/** @import { Sample } from "./model.js" */
import { t } from "../../i18n/language.js";
import { h } from "../../ui/dom.js";
import { figure } from "./words.js";

const HOUR_MS = 3_600_000;
/** With no sample for longer than this, the line is broken. */
const GAP_MS = 25_000;
const [WIDTH, HEIGHT] = [360, 100];

/** @param {number} a @param {number} b */
const add = (a, b) => a + b;
const CHARTS = { connections: add, moves: add, commit_ms: Math.max, lag_ms: Math.max };

/** @param {Map<string, Sample[]>} byNode @param {number} now */
export function charts(byNode, now) {
  const samples = [...byNode.values()].flat().filter(({ at }) => at > now - HOUR_MS);
  const drawn = Object.entries(CHARTS).map(([key, combine]) => {
    /** @type {Map<number, number>} */
    const values = new Map();
    for (const { at, [key]: value } of samples)
      if (value !== null) values.set(at, combine(values.get(at) ?? 0, value));
    return chart(
      key,
      [...values].sort(([a], [b]) => a - b),
      now,
    );
  });
  return h(".charts", drawn);
}

/** @param {string} key @param {[number, number][]} points @param {number} now */
function chart(key, points, now) {
  const peak = Math.max(0, ...points.map(([, value]) => value));
  const [latestAt = 0, latest = 0] = points.at(-1) ?? [];
  const path = points.map(([at, value], index) => {
    const x = Math.min(WIDTH, WIDTH * (1 - (now - at) / HOUR_MS)).toFixed(1);
    const y = (HEIGHT * (1 - value / (peak || 1))).toFixed(1);
    // A point that stands alone is drawn as a dot.
    return at - points[index - 1]?.[0] < GAP_MS ? `L${x} ${y}` : `M${x} ${y}h0`;
  });
  const box = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    preserveAspectRatio: "none",
    "aria-hidden": true,
  };
  return h(
    "figure.panel.metric",
    { key },
    h(
      "figcaption",
      h("span", t(`console.charts.${key}`)),
      h("b", now - latestAt < GAP_MS ? figure(latest) : "–"),
    ),
    h("svg", box, h("path", { d: path.join("") })),
    h(
      "small",
      h("span", t("console.lastHour")),
      h("span", t("console.peak", { peak: figure(peak) })),
    ),
  );
}
