// A refusal, in the reader's language.

/** @import { Refusal } from "../../sdk/errors.js" */
import { t } from "./language.js";

/** The server's own English stands in for a phrase that is missing, and adds what one can't know.
 * @param {Refusal} refusal */
export function explain({ code, field, message, retry_ms }) {
  const keys = [code === "bad_request" && `badFields.${field}`, `errors.${code}`];
  const key = keys.find((key) => key && t.has(key));
  const wait = retry_ms && t("page.retryIn", { count: Math.ceil(retry_ms / 1000) });
  return [key ? t(key, { message }) : message, wait].filter(Boolean).join(" ");
}
