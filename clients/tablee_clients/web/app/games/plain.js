// Any game that this page has no folder for: its view as a list, its legal actions as buttons.

/** @import { Child } from "../page/dom.js" */
/** @import { Game } from "./game.js" */
import { Refusal } from "../connection/refusal.js";
import { h } from "../page/dom.js";
import { field, form, submitButton, toggle } from "../page/widgets.js";
import { t } from "../phrases/language.js";
import { moveButton, seatTile, summary } from "./pieces.js";

/** @param {string} name */
function spaced(name) {
  return name.replaceAll("_", " ");
}

/** @param {unknown} value @returns {string} */
function inWords(value) {
  if (value === null) return "–";
  if (typeof value === "boolean") return value ? t.page.yes : t.page.no;
  if (Array.isArray(value)) return `[${value.map(inWords).join(", ")}]`;
  if (typeof value !== "object") return String(value);
  return Object.entries(value)
    .map(([name, part]) => `${spaced(name)} ${inWords(part)}`)
    .join(", ");
}

/** @param {unknown} value @returns {Child} */
function outline(value) {
  if (value === null || typeof value !== "object") return inWords(value);
  if (Array.isArray(value))
    return h(
      "ul.values",
      value.map((item) => h("li", outline(item))),
    );
  const entries = Object.entries(value);
  return h(
    "dl",
    entries.map(([name, part]) => [h("dt", spaced(name)), h("dd", outline(part))]),
  );
}

/** @param {{kind?: string, seat?: unknown}} tagged An action or an event.
 * @param {string[]} names */
function describe({ kind = "", ...details }, names) {
  if (typeof details.seat === "number") details.seat = names[details.seat] ?? details.seat;
  return [spaced(kind), inWords(details)].filter(Boolean).join(": ");
}

/** @param {Record<string, unknown>} options @param {string} name
 * @param {(options: object) => unknown} change */
function option(options, name, change) {
  const [wording, value] = [{ label: spaced(name) }, options[name]];
  if (typeof value === "boolean")
    return toggle(wording, value, (on) => change({ ...options, [name]: on }));
  const text = typeof value === "string";
  /** @param {string} typed */
  function read(typed) {
    try {
      return text ? typed : JSON.parse(typed);
    } catch {
      throw new Refusal({ code: "bad_request" });
    }
  }
  return form(
    ({ typed }) => change({ ...options, [name]: read(typed) }),
    "inline",
    field(wording, "typed", { value: text ? value : JSON.stringify(value) }),
    submitButton(t.page.save),
  );
}

/** @type {Game} */
export const plain = {
  look: "plain",
  pitch: () => t.home.otherGame,
  board: (table) => [
    h(
      "ul.seats",
      table.names.map((_, seat) => seatTile(table, seat, "")),
    ),
    h("section.outline", { tabindex: 0, "aria-label": t.table.view }, outline(table.view)),
  ],
  controls: (table) =>
    h(
      ".moves",
      table.legal.map((action, index) => {
        const outcome = table.outcomes?.[index] ?? null;
        return moveButton(table, action, [
          describe(action, table.names),
          outcome !== null && ` → ${inWords(outcome)}`,
        ]);
      }),
    ),
  prompt: () => t.table.chooseMove,
  narrate: (event, names) => `${describe(event, names)}.`,
  describe,
  options: (options, change) =>
    change
      ? Object.keys(options).map((name) => option(options, name, change))
      : summary(
          Object.entries(options).map(([name, value]) => ({
            label: spaced(name),
            help: inWords(value),
          })),
        ),
  conceal: () => ({}),
};
