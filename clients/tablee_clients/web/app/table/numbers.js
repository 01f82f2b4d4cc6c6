// Reads a list of whole numbers as people type or paste it. The terminal client reads the same.

import { Refusal } from "../../sdk/errors.js";
import { t } from "../i18n/language.js";

const LONGEST_RANGE = 1000;
const DECORATION = /[[\](){}"“”«»€$£\p{Cf}]|euros?|dollars?|^\s*(?:de|from)\b/giu;
const SEPARATOR = /^(?:[\s,;/|+&]|\.(?!\.)|and|et)+$/i;
const RANGE = /^\s*(?:[-–—]|to|à|a)\s*$/i;
const ELLIPSIS = /^[\s,;]*\.{2,}[\s,;]*$/;
const DASH = /^\s*[-–—]\s*$/;
const THOUSANDS = /^[ ,.'’]$/;

/** @typedef {{gap: string, digits: string}} Item Digits, with their sign, and what precedes them. */

/** Takes any separator, ranges such as `1-15`, and thousands such as `1 000, 2 000`.
 * Throws a refusal rather than guess. @param {string} typed @returns {number[]} */
export function readNumbers(typed) {
  const text = typed.normalize("NFKC").replace(DECORATION, " ").replace(/−/g, "-").trim();
  const parts = text.split(/((?:^-|[\s,;]-)?\d+)/);
  /** @type {Item[]} */
  const items = [];
  for (let at = 1; at < parts.length; at += 2) {
    const digits = parts[at].replace(/^[\s,;]/, "");
    const gap = parts[at - 1] + parts[at].slice(0, -digits.length);
    items.push({ gap: gap.replace(/ +/g, " "), digits });
  }
  for (const end of [parts[0], parts.at(-1)])
    if (end && !SEPARATOR.test(end)) throw unreadable("unknown", end);
  return listed(withThousands(items));
}

/** @param {"unknown" | "ambiguous" | "decimal" | "steps" | "long"} why @param {string} text */
function unreadable(why, text) {
  return new Refusal("unreadable", t(`numbers.${why}`, { text: text.trim().slice(0, 30) }));
}

/** @param {Item[]} items @param {number} at */
function pair(items, at) {
  return items[at - 1].digits + items[at].gap + items[at].digits;
}

/** A mark that could stand between thousands does, unless it also separates the numbers. Then a
 * group such as `000`, or the order of the list, must tell. @param {Item[]} items */
function withThousands(items) {
  const padded = (/** @type {number} */ at) => items[at].digits.startsWith("0");
  const all = [...items.keys()].slice(1);
  const joints = all.filter(
    (at) =>
      THOUSANDS.test(items[at].gap) &&
      /^\d{3}$/.test(items[at].digits) &&
      (padded(at) || /^-?[1-9]$/.test(items[at - 1].digits)),
  );
  const others = all.filter((at) => !joints.includes(at)).map((at) => items[at].gap);
  const doubtful = joints.find((at) => others.includes(items[at].gap) && !padded(at));
  /** @type {Item[]} */
  const joined = [];
  items.forEach((item, at) => {
    if (joints.includes(at)) joined[joined.length - 1].digits += item.digits;
    else joined.push({ ...item });
  });
  if (doubtful === undefined) return joined;
  const reading = joints.some(padded) ? joined : items;
  if (inOrder(reading.map(({ digits }) => Number(digits)))) return reading;
  throw unreadable("ambiguous", pair(items, doubtful));
}

/** @param {number[]} values */
function inOrder(values) {
  const steps = values.slice(1).map((value, at) => value - values[at]);
  return steps.every((step) => step >= 0) || steps.every((step) => step <= 0);
}

/** @param {Item[]} items */
function listed(items) {
  const gaps = items.map(({ gap }, at) => (at ? gap : ""));
  // A mark that comes twice in a row makes neither a range nor a fraction: `1-2-3`, `1,2,3`.
  const chained = gaps.map((gap, at) => gap === gaps[at - 1] || gap === gaps[at + 1]);
  const separators = gaps.filter((_, at) => chained[at]);
  const numbers = items.map(({ digits }) => Number(digits));
  const commasSeparate = items.length <= 2 || (gaps.includes(", ") && inOrder(numbers));
  return numbers.flatMap((value, at) => {
    const [gap, from] = [gaps[at], numbers[at - 1]];
    if (!at || (DASH.test(gap) && chained[at])) return [value];
    if (RANGE.test(gap) || ELLIPSIS.test(gap)) {
      const [length, step] = [Math.abs(value - from), Math.sign(value - from)];
      if (ELLIPSIS.test(gap) && at > 1 && from - numbers[at - 2] !== step)
        throw unreadable("steps", pair(items, at));
      if (length > LONGEST_RANGE) throw unreadable("long", pair(items, at));
      return Array.from({ length }, (_, index) => from + step * (index + 1));
    }
    const fraction = gap === "." || (gap === "," && !commasSeparate);
    if (fraction && !separators.includes(gap)) throw unreadable("decimal", pair(items, at));
    if (!SEPARATOR.test(gap)) throw unreadable("unknown", pair(items, at));
    return [value];
  });
}
