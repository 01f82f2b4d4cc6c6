// The two ways in which a request fails.

export class Refusal extends Error {
  name = "Refusal";
  /** @type {string | null} */
  note = null;

  /** @param {string} code @param {string | null} [field] @param {number | null} [retry_ms] */
  constructor(code, message = code, field = null, retry_ms = null) {
    super(message);
    this.code = code;
    this.field = field;
    this.retry_ms = retry_ms;
  }
}

export class Disconnected extends Error {
  name = "Disconnected";
  /** @type {Refusal | null} */
  refusal = null;

  /** @param {string} message @param {number | null} [code] */
  constructor(message, code = null) {
    super(message);
    this.code = code;
  }
}

/** @param {unknown} error @param {string[]} codes @returns {error is Refusal} */
export function refused(error, ...codes) {
  return error instanceof Refusal && codes.includes(error.code);
}

/** Whether the same request may well succeed later. @param {unknown} error */
export function temporary(error) {
  // After the last, the next `hello` tells whether this client has the new token.
  return refused(error, "rate_limited", "unavailable", "token_replaced");
}

/** Close codes after which trying again would not help, with what they mean. */
export const FINAL = new Map([
  [4001, "forgotten"],
  [4003, "banned"],
  [4004, "foreign_origin"],
]);

/** Whether only the connection failed, and another may work. @param {unknown} error */
export function lost(error) {
  return error instanceof Disconnected && !FINAL.has(error.code ?? 0);
}
