// The options that this device last chose for each game, which its next table starts from.

import { t } from "../i18n/language.js";
import { recall, remember } from "../platform/storage.js";
import { asRefusal } from "../session/session.js";
import { notify } from "../ui/notices.js";

/** @typedef {Record<string, any>} Options */

/** @param {string} game @returns {Options} */
export function usualOptions(game) {
  return recall(`options/${game}`, {});
}

/** @param {string} game @param {Options} options */
export function rememberOptions(game, options) {
  remember(`options/${game}`, options);
}

/** A game's options can change with its version, so a refusal of them leads to its defaults.
 * @template T @param {Options} options @param {(options: Options) => Promise<T>} request */
export async function orDefaults(options, request) {
  try {
    return await request(options);
  } catch (error) {
    if (!asRefusal(error).field?.startsWith("options")) throw error;
    const reply = await request({});
    notify(t("room.defaultOptions"), { lasting: true });
    return reply;
  }
}
