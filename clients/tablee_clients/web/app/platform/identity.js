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
    const token = this.#latest;
    return recall(this.key, token ? { token, name: "" } : null);
  }

  /** A token that the server may have taken in place of the saved one. */
  get next() {
    return this.#latest === this.saved?.token ? null : this.#latest;
  }

  /** The last replacement made here. It is stored apart and never moved, so that it outlives
   * whatever a slow tab, or an older page, does to the saved token. @returns {string | null} */
  get #latest() {
    return recall(`next-token/${this.key}`, null);
  }

  get known() {
    return this.wanted !== null || this.saved !== null;
  }

  hello() {
    const password = recall("password", null);
    return { name: this.wanted, token: this.saved?.token, next_token: this.next, password };
  }

  /** @param {string | undefined} token */
  holds(token) {
    return token !== undefined && [this.saved?.token, this.next].includes(token);
  }

  /** In place of whoever was here. @param {{token: string, name: string}} player */
  keep({ token, name }) {
    if (!this.holds(token)) remember(`next-token/${this.key}`, null);
    remember(this.key, { token, name });
    this.wanted = null;
  }

  /** Unless another tab has become someone else, or has a newer token.
   * @param {{token: string, name: string}} player */
  refresh({ token, name }) {
    if (this.holds(token)) remember(this.key, { token, name });
  }

  /** @param {string} token @returns {boolean} False if it would be lost with this page. */
  keepNext(token) {
    return remember(`next-token/${this.key}`, token);
  }

  /** The server no longer knows it. The name goes too: its owner may have had it deleted. */
  dropToken() {
    remember(this.key, null);
    remember(`next-token/${this.key}`, null);
  }

  forget() {
    this.wanted = null;
    this.dropToken();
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

  refresh() {}

  dropToken() {
    this.#token = null;
  }
}
