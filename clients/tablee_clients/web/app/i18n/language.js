// The reader's language, and the catalogues that are loaded in it: the page's, and each game's.

/** @import { Refusal } from "../../sdk/errors.js" */
/** @import { Catalog } from "./translator.js" */
import { fetchText, fileUrl } from "../platform/loader.js";
import { prefer } from "../platform/storage.js";
import { translator } from "./translator.js";

/** `boot.js` has chosen the first. */
export let language = document.documentElement.lang;

/** By the folder that holds their `locales`. @type {Map<string, Catalog>} */
let catalogs = new Map();
let wanted = language;

/** The page's own words. A screen may load the section that bears its name for itself. */
export const t = translator(
  (key) => catalogs.get(`app/screens/${key.split(".")[0]}/`) ?? catalogs.get(""),
);

/** @param {string} folder */
export function wordsOf(folder) {
  return translator(() => catalogs.get(folder));
}

/** @param {string} folder @param {string} code @returns {Promise<Catalog>} */
async function fetchCatalog(folder, code) {
  return JSON.parse(await fetchText(fileUrl(`${folder}locales/${code}.json`)));
}

/** @param {string} folder @returns {Promise<void>} */
export async function loadWords(folder) {
  const code = language;
  const catalog = await fetchCatalog(folder, code);
  if (code !== language) return loadWords(folder);
  catalogs.set(folder, catalog);
}

/** Nothing changes until all its words are here. @param {string} code @returns {Promise<void>} */
export async function switchLanguage(code) {
  wanted = code;
  const names = [...catalogs.keys()];
  const fetched = await Promise.all(names.map((folder) => fetchCatalog(folder, code)));
  if (code !== wanted) return;
  if (names.length < catalogs.size) return switchLanguage(code);
  catalogs = new Map(names.map((folder, index) => [folder, fetched[index]]));
  language = code;
  prefer({ language });
}

/** For names that a newer server may add to, such as bot levels.
 * @param {string} section @param {string} name */
export function wordFor(section, name) {
  return t.has(`${section}.${name}`) ? t(`${section}.${name}`) : name;
}

/** A phrase's `context`, for languages that write "de Léa" but "d’Anne". @param {string} name */
export function initial(name = "") {
  return /^[aeiou]/i.test(name.normalize("NFD")) ? "vowel" : undefined;
}

/** @param {string[]} items */
export function list(items) {
  return new Intl.ListFormat(language).format(items);
}

/** @param {number} share */
export function percent(share) {
  return share.toLocaleString(language, { style: "percent" });
}

/** @param {number} seconds */
export function duration(seconds) {
  return seconds % 60
    ? t("room.seconds", { count: seconds })
    : t("room.minutes", { count: seconds / 60 });
}

/** A long wait, to the minute. @param {number} ms */
export function hoursAndMinutes(ms) {
  const all = Math.max(1, Math.ceil(ms / 60_000));
  const [hours, minutes] = [Math.floor(all / 60), all % 60];
  return hours ? t("page.hoursAndMinutes", { hours, minutes }) : duration(minutes * 60);
}

/** What the operator has decided, with its end and their own words. @param {string} key
 * @param {number | null | undefined} endsMs @param {string | null | undefined} note */
export function withTerms(key, endsMs, note) {
  const end = new Date(Date.now() + (endsMs ?? 0));
  const day = end.toLocaleDateString(language, { dateStyle: "long" });
  const hour = end.toLocaleTimeString(language, { timeStyle: "short" });
  const terms = [endsMs && t("operator.ends", { day, hour }), note && t("operator.says", { note })];
  return [t(key), ...terms].filter(Boolean).join(" ");
}

/** A refusal in words. The server's own English stands in for a phrase that is missing.
 * @param {Partial<Refusal>} refusal */
export function explain({ code, field, message, retry_ms, note }) {
  if (code === "banned" || code === "muted" || code === "maintenance")
    return withTerms(`errors.${code}`, retry_ms, note);
  if (code === "held_back" && retry_ms)
    return t("replay.opensIn", { time: hoursAndMinutes(retry_ms) });
  const keys = [code === "bad_request" && `badFields.${field}`, `errors.${code}`];
  const key = keys.find((key) => key && t.has(key));
  const wait = retry_ms && t("page.retryIn", { count: Math.ceil(retry_ms / 1000) });
  return [key ? t(key, { message }) : message, wait].filter(Boolean).join(" ");
}
