// What the server says of itself, and the links that follow from it.

import { contents } from "./loader.js";
import { redraw } from "./redraw.js";
import { recall, remember } from "./storage.js";

/** Null until the server has answered. @type {Wire.About | null} */
export let about = null;

/** The latest request for it: whether it was answered. */
export let aboutRefreshed = Promise.resolve(false);

/** Ask again, and reload the page if the server was upgraded under it. */
export function refreshAbout() {
  return (aboutRefreshed = fetchAbout());
}

async function fetchAbout() {
  try {
    const response = await fetch("about", { cache: "no-store" });
    if (!response.ok) return false;
    about = await response.json();
  } catch {
    return false; // The session says that we are offline, and asks again when we are back.
  }
  // A cluster in the middle of an upgrade serves both builds: don't reload without end.
  if (about?.build !== contents.build && Date.now() - recall("reloaded", 0) > 10_000) {
    remember("reloaded", Date.now());
    location.reload();
  }
  redraw();
  return true;
}

/** @param {string} host */
export function isLoopback(host) {
  return /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(host);
}

/** A link that works on other devices, even if this one opened `localhost`. @param {string} path */
export function linkTo(path) {
  const local = isLoopback(location.hostname);
  const page = (local && about?.addresses[0]) || location.origin + location.pathname;
  return new URL(`#${path}`, page).href;
}
