/** For a screen that nobody touches. Browsers grant this only on https and `localhost`.
 * @param {AbortSignal} until */
export function keepAwake(until) {
  async function hold() {
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    until.addEventListener("abort", () => lock?.release());
  }
  addEventListener("visibilitychange", hold, { signal: until });
  hold();
}
