// Things that move between the spots of a board: its elements with a `data-spot`.

/** @import { Child } from "./dom.js" */
import { patch } from "./dom.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** A hidden tab's timers are slowed, so it would fall behind the table. */
export function motionless() {
  return reduced.matches || document.hidden;
}

/** @param {number} ms @returns {Promise<void>} */
export function pause(ms) {
  return new Promise((resolve) => (ms ? setTimeout(resolve, ms) : resolve()));
}

/** @param {string} name */
function spot(name) {
  return document.querySelector(`[data-spot="${name}"]`);
}

/** @param {string} name @param {Keyframe[]} frames @param {number} ms @param {string} [easing] */
export async function animate(name, frames, ms, easing = "ease-in-out") {
  if (ms) spot(name)?.animate(frames, { duration: ms, easing });
  await pause(ms);
}

/** @param {Child} thing @param {string} from @param {string} to @param {number} ms */
export async function fly(thing, from, to, ms) {
  if (!ms) return;
  const [start, end] = [from, to].map((name) => spot(name)?.getBoundingClientRect());
  if (!start || !end) return;
  const flyer = document.createElement("div");
  flyer.className = "flyer";
  patch(flyer, thing);
  document.getElementById("flights")?.append(flyer);
  const { width, height } = flyer.getBoundingClientRect();
  /** @param {number} x @param {number} y @param {number} size @param {number} tilt */
  const at = (x, y, size, tilt) => ({
    transform: `translate(${x - width / 2}px, ${y - height / 2}px) scale(${size / height}) rotate(${tilt}deg)`,
  });
  const [x0, y0] = [start.x + start.width / 2, start.y + start.height / 2];
  const [x1, y1] = [end.x + end.width / 2, end.y + end.height / 2];
  const lifted = Math.max(start.height, end.height, 56) * 1.1;
  const frames = [
    at(x0, y0, start.height, 0),
    at((x0 + x1) / 2, (y0 + y1) / 2 - 16, lifted, x1 > x0 ? 7 : -7),
    at(x1, y1, end.height, 0),
  ];
  flyer.animate(frames, { duration: ms, easing: "ease-in-out", fill: "forwards" });
  await pause(ms);
  flyer.remove();
}
