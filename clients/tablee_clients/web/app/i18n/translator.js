// Looks phrases up as i18next does: `{{blanks}}`, then `_context` and CLDR's `_one`, `_few`… keys.

/**
 * One language's phrases by their dotted keys, and the English for those that it lacks.
 * @typedef {{plurals: string, phrases: Record<string, string>, english: Record<string, string>}}
 *   Catalog
 */

/** `count` chooses the plural form, and `context` a variant. @typedef {Record<string, unknown>} Values */

/**
 * @typedef {object} Lookups
 * @property {(key: string) => boolean} has
 * @property {(key: string) => {label: string, help?: string}} wording Its `label` and `help`.
 * @property {(section: string) => string[]} keys The names in a section, in order.
 */

/** @typedef {((key: string, values?: Values) => string) & Lookups} Translator */

/** @type {Map<string, Intl.PluralRules>} */
const pluralRules = new Map();

/** @param {string} language @param {number} count */
function pluralForm(language, count) {
  if (!pluralRules.has(language)) pluralRules.set(language, new Intl.PluralRules([language, "en"]));
  return pluralRules.get(language)?.select(count);
}

/** @param {Record<string, string>} phrases @param {string} language @param {string} key
 * @param {Values} values */
function find(phrases, language, key, { count, context }) {
  const stems = context ? [`${key}_${context}`, key] : [key];
  const form = typeof count === "number" && pluralForm(language, count);
  const keys = stems.flatMap((stem) => [form ? `${stem}_${form}` : stem, stem, `${stem}_other`]);
  const found = keys.find((candidate) => Object.hasOwn(phrases, candidate));
  return found === undefined ? undefined : { phrase: phrases[found], language };
}

/** @param {(key: string) => Catalog | undefined} current The one to look in for that key.
 * @returns {Translator} */
export function translator(current) {
  /** @param {string} key @param {Values} values */
  function lookUp(key, values) {
    const { plurals = "en", phrases = {}, english = {} } = current(key) ?? {};
    return find(phrases, plurals, key, values) ?? find(english, "en", key, values);
  }

  /** @param {string} key @param {Values} [values] */
  function t(key, values = {}) {
    const found = lookUp(key, values);
    if (!found) console.error(`There is no phrase "${key}".`);
    return (found?.phrase ?? key).replace(/\{\{\s*(\w+)(, *list)?\s*\}\}/g, (blank, name, list) => {
      const value = Object.hasOwn(values, name) ? values[name] : blank;
      if (!list || !Array.isArray(value)) return String(value);
      return new Intl.ListFormat(found?.language).format(value.map(String));
    });
  }

  t.has = (/** @type {string} */ key) => lookUp(key, {}) !== undefined;
  t.wording = (/** @type {string} */ key) => ({
    label: t(`${key}.label`),
    help: t.has(`${key}.help`) ? t(`${key}.help`) : undefined,
  });
  t.keys = (/** @type {string} */ section) => {
    const { phrases = {}, english = {} } = current(section) ?? {};
    const inside = Object.keys({ ...english, ...phrases })
      .filter((key) => key.startsWith(`${section}.`))
      .map((key) => key.slice(section.length + 1).split(".")[0]);
    return [...new Set(inside)];
  };
  return t;
}
