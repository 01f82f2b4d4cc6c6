// How the console says dates, refusals and the names of things.

/** @import { Refusal } from "../../../sdk/errors.js" */
import { explain, language, t } from "../../i18n/language.js";

/** The players' phrases would speak of a table or of a password. @param {Refusal} refusal */
export function explainToOperator(refusal) {
  const key = `console.errors.${refusal.code}`;
  if (refusal.code === "bad_request") return refusal.message;
  return t.has(key) ? t(key) : explain(refusal);
}

/** With its day, unless that is today. @param {number} date */
export function when(date) {
  const today = new Date(date).toDateString() === new Date().toDateString();
  return new Date(date).toLocaleString(language, {
    dateStyle: today ? undefined : "medium",
    timeStyle: "short",
  });
}

/** @param {number} value */
export function figure(value) {
  return value.toLocaleString(language, { maximumFractionDigits: value < 10 ? 1 : 0 });
}
