import { t } from "../phrases/language.js";

/** A request that the server refused, or could not be asked. Left uncaught, it becomes a notice. */
export class Refusal extends Error {
  /** @param {Partial<Wire.Error> & {code: string}} error */
  constructor({ code, message = code, field = null, retry_ms = null }) {
    super(message);
    this.code = code;
    this.field = field;
    this.retryMs = retry_ms;
  }

  /** Whether the same request may well succeed later. */
  get passing() {
    return ["offline", "unavailable", "rate_limited"].includes(this.code);
  }

  /** In the reader's language; in the server's English if the code is newer than this page. */
  get explanation() {
    const [fields, codes] = [t.badFields, t.errors].map((words) => new Map(Object.entries(words)));
    const field = this.field?.split(".").slice(0, 2).join(".") ?? "";
    const cause = (this.code === "bad_request" && fields.get(field)) || codes.get(this.code);
    const wait = this.retryMs ? ` ${t.page.retryIn(Math.ceil(this.retryMs / 1000))}` : "";
    return (cause ?? this.message) + wait;
  }
}

/** @param {unknown} error @returns {Refusal} Anything else is a bug, and is thrown on. */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}
