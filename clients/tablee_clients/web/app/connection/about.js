// What the server says of itself, and the links that follow from it.

import { redraw } from "../page/redraw.js";
import { recall, remember } from "../page/stored.js";

const BUILD = new URL("..", import.meta.url).pathname.split("/").at(-2);

/** Null until the server has answered. @type {Wire.About | null} */
export let about = null;

/** Ask again, and reload the page if the server was upgraded under it. */
export async function refreshAbout() {
  try {
    const response = await fetch("about", { cache: "no-store" });
    if (response.ok) about = await response.json();
  } catch {
    return; // The connection says that we are offline, and asks again when we are back.
  }
  // A cluster in the middle of an upgrade serves both builds: don't reload without end.
  if (about && about.build !== BUILD && Date.now() - recall("reloaded", 0) > 10_000) {
    remember("reloaded", Date.now());
    location.reload();
  }
  redraw();
}

/** A link that works on other devices, even if this one opened `localhost`. @param {string} path */
export function linkTo(path) {
  const local = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
  const page = (local && about?.addresses[0]) || location.origin + location.pathname;
  return new URL(`#${path}`, page).href;
}
