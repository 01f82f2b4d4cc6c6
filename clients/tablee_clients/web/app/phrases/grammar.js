/** A phrase with blanks. @typedef {(...blanks: any[]) => string} Phrase */

/**
 * Gives a language's way to count things: `count(2, "card")` is "2 cards".
 * @param {string} language
 */
export function counter(language) {
  const rules = new Intl.PluralRules(language);
  /** @param {number} number @param {string} one */
  return (number, one, many = `${one}s`) =>
    `${number}\u00a0${rules.select(number) === "one" ? one : many}`;
}

/**
 * Lets the type check tell a phrase's blanks from the shape of a group of phrases.
 * @typedef {{[name: string]: string | string[] | Phrase | Phrases}} Phrases
 */
