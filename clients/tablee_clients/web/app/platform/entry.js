// The tournament that this browser's player is in, so that every screen can follow it.

import { recall, remember } from "./storage.js";

/** @typedef {{code: string, room: string | null, at: number}} Entry `room` is their latest. */

const EVENING_MS = 12 * 3_600_000;

/** Null if there is none, or if its own screen was last open long ago. */
export function currentEntry() {
  const entry = recall("tournament", /** @type {Entry | null} */ (null));
  return entry && Date.now() - entry.at < EVENING_MS ? entry : null;
}

/** @param {Wire.TournamentPush} push @param {boolean} onShow Whether its own screen is. */
export function noteEntry({ tournament: code, room, state, status }, onShow) {
  const known = currentEntry();
  const same = known?.code === code;
  if (status === "finished" || (state !== "entered" && state !== "absent")) forgetEntry(code);
  else if (onShow || same)
    remember("tournament", { code, room, at: onShow ? Date.now() : known?.at });
}

/** @param {string} code */
export function forgetEntry(code) {
  if (currentEntry()?.code === code) remember("tournament", null);
}
