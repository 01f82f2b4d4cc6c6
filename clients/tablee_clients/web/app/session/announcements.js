// What the operator says. Whatever still stands is sent again with each connection.

import { t, withTerms } from "../i18n/language.js";
import { notify, withdraw } from "../ui/notices.js";

/** What stands has come by this long after a `welcome`. */
const SETTLED_MS = 3000;

export class Announcements {
  /** By topic, on this connection, with the date at which each came.
   * @type {Map<string, Wire.Announcement & {came: number}>} */
  #standing = new Map();
  /** Those of the connection before, which are no news. @type {string[]} */
  #known = [];
  #wasMuted = false;
  #settling = 0;

  /** A connection is lost, or a new one is about to be made. */
  interrupt() {
    clearTimeout(this.#settling);
    this.#wasMuted ||= this.#standing.has("muted");
    for (const [topic, { text }] of this.#standing)
      if (["", "muted", "maintenance"].includes(topic)) this.#known.push(text);
    this.#standing.clear();
  }

  /** What is not said again now has ended meanwhile. */
  resume() {
    this.#settling = setTimeout(() => {
      if (this.#wasMuted && !this.#standing.has("muted")) withdraw("muted");
      this.#known = [];
      this.#wasMuted = false;
    }, SETTLED_MS);
  }

  /** @param {Wire.Announcement} told */
  hear(told) {
    const topic = told.topic ?? "";
    if (topic === "unmuted") this.#standing.delete("muted");
    if (topic === "maintenance_over") this.#standing.delete("maintenance");
    this.#standing.set(topic, { ...told, came: Date.now() });
    const known = this.#known.includes(told.text);
    this.#known = this.#known.filter((text) => text !== told.text);
    // Maintenance has a banner of its own, everywhere but at a match in play.
    const bannered = topic === "maintenance" && !document.querySelector(":root.playing");
    if (known || bannered) return;
    const text = topic ? this.about(topic) : t("operator.says", { note: told.text });
    const subject = topic === "unmuted" ? "muted" : topic;
    notify(text ?? "", { lasting: topic === "" || topic === "muted", subject });
  }

  /** In words; null if nothing stands on this topic. @param {string} topic */
  about(topic) {
    const told = this.#standing.get(topic);
    if (!told || !t.has(`operator.${topic}`)) return told?.text ?? null;
    const left = told.ends_ms && told.came + told.ends_ms - Date.now();
    return withTerms(`operator.${topic}`, left, told.note);
  }
}
