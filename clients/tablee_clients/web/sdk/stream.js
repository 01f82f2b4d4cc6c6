// Waiting: for something to change, and for things that arrive.

const BACKLOG = 1024;

export class Notifier {
  /** @type {Set<() => void>} */
  #waiters = new Set();

  notify() {
    for (const wake of [...this.#waiters]) wake();
  }

  /** Until the next `notify`, or for `ms` at most. Throws if `signal` aborts.
   * @param {AbortSignal} [signal] @param {number} [ms] */
  async wait(signal, ms) {
    signal?.throwIfAborted();
    await new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", wake);
        resolve(this.#waiters.delete(wake));
      };
      const timer = ms === undefined ? undefined : setTimeout(wake, ms);
      signal?.addEventListener("abort", wake);
      this.#waiters.add(wake);
    });
    signal?.throwIfAborted();
  }
}

/**
 * For one reader. One that falls `BACKLOG` items behind loses the oldest.
 * @template T
 */
export class Stream {
  /** @type {T[]} */
  items = [];
  #arrived = new Notifier();
  /** @type {{error?: unknown} | null} */
  #end = null;

  /** @param {() => void} [onReturn] Called when a loop over it is left. */
  constructor(onReturn) {
    this.onReturn = onReturn;
  }

  get exhausted() {
    return this.#end !== null && !this.items.length;
  }

  /** @param {T} item */
  put(item) {
    if (this.items.push(item) > BACKLOG) this.items.shift();
    this.#arrived.notify();
  }

  /** The reader gets what is left, then this error or the end of its loop.
   * @param {unknown} [error] */
  end(error) {
    this.#end ??= { error };
    this.#arrived.notify();
  }

  /** @returns {Promise<IteratorResult<T>>} */
  async next() {
    while (!this.items.length) {
      if (this.#end?.error) throw this.#end.error;
      if (this.#end) return { done: true, value: undefined };
      await this.#arrived.wait();
    }
    return { value: /** @type {T} */ (this.items.shift()) };
  }

  /** @returns {Promise<IteratorResult<T>>} */
  async return() {
    this.onReturn?.();
    return { done: true, value: undefined };
  }

  [Symbol.asyncIterator]() {
    return this;
  }
}

/** Stop waiting for it if `signal` aborts.
 * @template T @param {Promise<T>} promise @param {AbortSignal} [signal] @returns {Promise<T>} */
export function abortable(promise, signal) {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
