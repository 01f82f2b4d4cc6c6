// Little tunes and a buzz, made on the spot. Browsers allow neither before the first tap.

import { preferences } from "./storage.js";

/** In hertz. */
const TUNES = {
  turn: [587, 880],
  good: [659, 784, 1047],
  bad: [233, 175],
  knock: [147],
  fanfare: [523, 659, 784, 1047, 784, 1047],
};
const BEAT_SECONDS = 0.11;

/** @typedef {keyof typeof TUNES} Tune */

/** @type {AudioContext | undefined} */
let audio;
let tapped = false;

addEventListener("click", ({ isTrusted }) => {
  tapped ||= isTrusted;
  if (!tapped || !preferences.sound) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
});

/** @param {Tune} tune */
export function sound(tune) {
  if (!preferences.sound || audio?.state !== "running") return;
  for (const [beat, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + beat * BEAT_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.14, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.4);
  }
}

export function buzz() {
  if (preferences.vibration && tapped) navigator.vibrate?.([60, 50, 60]);
}
