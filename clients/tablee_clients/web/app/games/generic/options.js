// A form for a game's options, made from their JSON Schema. The server alone judges the values.

/** @import { Words } from "./words.js" */
import { t } from "../../i18n/language.js";
import { readNumbers } from "../../table/numbers.js";
import { times } from "../../table/pieces.js";
import { textInput } from "../../ui/text-input.js";
import { choice, toggle } from "../../ui/widgets.js";

/** @typedef {{[keyword: string]: any}} Schema */

/** A range of up to so many whole numbers is a choice. */
const LONGEST_CHOICE = 20;

/** The schemas of which a value may be one, with references followed.
 * @param {Schema} schema @param {Schema} root @returns {Schema[]} */
function alternatives(schema, root) {
  if (schema.$ref) return alternatives(root.$defs?.[schema.$ref.split("/").at(-1)] ?? {}, root);
  return schema.anyOf?.flatMap((/** @type {Schema} */ one) => alternatives(one, root)) ?? [schema];
}

/** @param {Schema} schema @returns {unknown[] | undefined} None if they can't be listed. */
function valuesOf(schema) {
  if (schema.enum || "const" in schema) return schema.enum ?? [schema.const];
  if (schema.type === "null") return [null];
  if (schema.type === "boolean") return [false, true];
  const low = schema.minimum ?? schema.exclusiveMinimum + 1;
  const count = (schema.maximum ?? schema.exclusiveMaximum - 1) - low + 1;
  if (schema.type !== "integer" || !(count <= LONGEST_CHOICE)) return undefined;
  return times(count, (index) => low + index).filter((n) => n % (schema.multipleOf ?? 1) === 0);
}

/** @param {Schema} root @param {Record<string, unknown>} chosen @param {Words} words */
function fieldsOf(root, chosen, words) {
  return Object.keys({ ...chosen, ...root.properties }).map((name) => {
    const schema = root.properties?.[name] ?? {};
    const value = name in chosen ? chosen[name] : (schema.default ?? null);
    const wording = words.wording(`options.${name}`, schema.title ?? name, schema.description);
    return { name, value, wording, kinds: alternatives(schema, root) };
  });
}

/** @param {unknown} value @returns {string} */
function typed(value) {
  if (value === null) return "";
  if (Array.isArray(value) && value.every((item) => typeof item !== "object"))
    return value.join(", ");
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** What can't be read is sent as it is, for the server to say what it wanted.
 * @param {string} text @param {Schema[]} kinds @param {Schema} root @returns {unknown} */
function read(text, kinds, root) {
  /** @param {string} type */
  const kind = (type) => kinds.find((schema) => schema.type === type);
  if (!text.trim() && kind("null")) return null;
  if (kind("string")) return text;
  if (kind("array") && !text.trim().startsWith("[")) {
    const items = alternatives(kind("array")?.items ?? {}, root);
    if (items.every(({ type }) => type === "integer")) return readNumbers(text);
    const between = items.some(({ type }) => type === "string") ? /[,;]/ : /[\s,;]/;
    const parts = text.split(between).map((part) => part.trim());
    return parts.filter(Boolean).map((part) => read(part, items, root));
  }
  const numbers = kind("integer") && !kind("number") && /^[\d\s]+$/.test(text) && readNumbers(text);
  if (numbers && numbers.length === 1) return numbers[0];
  try {
    return JSON.parse(kind("number") ? text.replace(",", ".") : text);
  } catch {
    return text;
  }
}

/** @param {Schema} root @param {Record<string, unknown>} chosen
 * @param {(options: object) => unknown} change @param {Words} words */
export function optionsForm(root, chosen, change, words) {
  return fieldsOf(root, chosen, words).map(({ name, value, wording, kinds }) => {
    const set = (/** @type {unknown} */ value) => change({ ...chosen, [name]: value });
    if (typeof value === "boolean" && kinds.length === 1) return toggle(wording, value, set);
    const lists = kinds.map(valuesOf);
    if (!lists.every(Boolean))
      return textInput(wording, typed(value), (text) => set(read(text, kinds, root)));
    /** @type {[unknown, string][]} */
    const choices = lists
      .flat()
      .map((one) => [one, one === null ? t("generic.none") : words.value(one)]);
    return choice(wording, choices, value, set);
  });
}

/** @param {Schema} root @param {Record<string, unknown>} chosen @param {Words} words */
export function optionsSummary(root, chosen, words) {
  return fieldsOf(root, chosen, words)
    .filter(({ value }) => value !== false && value !== null)
    .map(({ value, wording }) =>
      value === true ? wording : { ...wording, help: words.value(value) },
    );
}
