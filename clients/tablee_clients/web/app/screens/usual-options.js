// The options that this device last chose for each game, which its next table starts from.

import { Refusal } from "../../sdk/errors.js";
import { t } from "../i18n/language.js";
import { recall, remember } from "../platform/storage.js";
import { asRefusal } from "../session/session.js";
import { assets } from "../table/assets.js";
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

/** Asks with the usual options under those `chosen`. A game's options can change with its version,
 * so it does without whichever are refused.
 * @template T @param {string} game @param {Options} chosen
 * @param {(options: Options) => Promise<T>} request @returns {Promise<T>} */
export async function withUsualOptions(game, chosen, request) {
  /** @param {Options} options */
  const attempt = (options) =>
    request(options).catch((error) => {
      if (!asRefusal(error).field?.startsWith("options")) throw error;
    });
  const usual = await attempt({ ...usualOptions(game), ...chosen });
  if (usual) return usual;
  const plain = await attempt(chosen);
  if (!plain) return request({});
  rememberOptions(game, {});
  notify(t("room.defaultOptions"), { lasting: true });
  return plain;
}

/** In the game's words for the option at fault, if it has any.
 * @param {string} game @param {Refusal} refusal */
export function inOwnWords(game, refusal) {
  const key = `${refusal.field?.split(".").slice(0, 2).join(".")}.error`;
  const words = assets(game).t;
  return words.has(key) ? new Refusal("bad_option", words(key)) : refusal;
}
