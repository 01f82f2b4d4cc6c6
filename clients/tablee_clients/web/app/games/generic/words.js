// A game's data in words: its own where it has them, and otherwise the names in its code.

/** @import { Translator } from "../../i18n/translator.js" */
/** @import { Wording } from "../../ui/widgets.js" */
import { t } from "../../i18n/language.js";

/** `has_picked` becomes "Has picked". @param {string} name */
function spaced(name) {
  return name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
}

/** @param {string} name */
export function namesASeat(name) {
  return /(^|_)seat$/.test(name);
}

export class Words {
  #own;

  /** @param {Translator} own The game's. */
  constructor(own) {
    this.#own = own;
  }

  /** @param {string} key @param {string} otherwise */
  #either(key, otherwise) {
    return this.#own.has(key) ? this.#own(key) : otherwise;
  }

  /** @param {string} key @param {string} name @param {string} [help] @returns {Wording} */
  wording(key, name, help = "") {
    const label = this.#either(`${key}.label`, this.#either(key, spaced(name)));
    return { label, help: this.#either(`${key}.help`, help) };
  }

  /** @param {string} name A field of the view. */
  field(name) {
    return this.#either(`view.${name}`, spaced(name));
  }

  /** @param {unknown} value @param {string} [name] Its field's. @param {string[]} [names]
   * @returns {string} */
  value(value, name = "", names = []) {
    if (value === null || value === undefined) return "–";
    if (typeof value === "boolean") return t(value ? "page.yes" : "page.no");
    if (typeof value === "number") return (namesASeat(name) && names[value]) || String(value);
    if (typeof value === "string")
      return this.#either(`values.${value}`, value.replaceAll("_", " "));
    if (Array.isArray(value))
      return value.map((item) => this.value(item, name, names)).join(", ") || "–";
    return Object.entries(value)
      .map(([part, item]) => `${this.field(part)} ${this.value(item, part, names)}`)
      .join(" · ");
  }

  /** @param {{kind?: string}} action @param {string[]} names */
  action({ kind = "", ...details }, names) {
    return this.#phrase(`actions.${kind}`, details, names) ?? this.#plainly(kind, details, names);
  }

  /** @param {{kind?: string, seat?: unknown}} event @param {string[]} names */
  event({ kind = "", ...details }, names) {
    const phrase = this.#phrase(`events.${kind}`, details, names);
    if (phrase) return phrase;
    const { seat, ...rest } = details;
    if (typeof seat !== "number") return `${this.#plainly(kind, details, names)}.`;
    const what = this.#plainly(kind, rest, names).replace(/^./, (first) => first.toLowerCase());
    return t("generic.event", { name: names[seat], what });
  }

  /** @param {string} key @param {object} details @param {string[]} names */
  #phrase(key, details, names) {
    const values = Object.entries(details).map(([name, value]) => [
      name,
      name === "count" ? value : this.value(value, name, names),
    ]);
    return this.#own.has(key) ? this.#own(key, Object.fromEntries(values)) : null;
  }

  /** A lone detail needs no name: "Pick 63". @param {string} kind @param {object} details
   * @param {string[]} names */
  #plainly(kind, details, names) {
    const entries = Object.entries(details);
    if (entries.length === 0) return spaced(kind);
    const [[name, value]] = entries;
    const lone = entries.length === 1 && typeof value !== "boolean";
    const rest = lone ? this.value(value, name, names) : `(${this.value(details, "", names)})`;
    return `${spaced(kind)} ${rest}`;
  }
}
