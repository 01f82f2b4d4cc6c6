import { recall, remember } from "./storage.js";

/** One player's name and token, as this browser keeps them. */
export class Identity {
  /** @param {string} key Where it is stored. @param {string | null} [wanted] */
  constructor(key, wanted = null) {
    this.key = key;
    /** A name to take with the next `hello`. */
    this.wanted = wanted;
  }

  /** Read each time, since another tab may have changed it.
   * @returns {{token: string, name: string} | null} */
  get saved() {
    return recall(this.key, null);
  }

  get known() {
    return this.wanted !== null || this.saved !== null;
  }

  hello() {
    return { name: this.wanted, token: this.saved?.token, password: recall("password", null) };
  }

  /** @param {{token: string, name: string}} player */
  keep({ token, name }) {
    remember(this.key, { token, name });
    this.wanted = null;
  }

  /** The server no longer knows it. The name goes too: its owner may have had it deleted. */
  dropToken() {
    remember(this.key, null);
  }

  forget() {
    this.wanted = null;
    remember(this.key, null);
  }
}

/** Whoever owns this device. */
export const me = new Identity("me");

/** A token from a link: tried, to learn whose it is, and stored only once someone agrees. */
export class Offered extends Identity {
  /** @type {string | null} */
  #token;

  /** @param {string} token */
  constructor(token) {
    super("");
    this.#token = token;
  }

  get saved() {
    return this.#token === null ? null : { token: this.#token, name: "" };
  }

  keep() {}

  dropToken() {
    this.#token = null;
  }
}
