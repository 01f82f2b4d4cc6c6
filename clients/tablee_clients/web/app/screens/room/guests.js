import { explain, t, wordFor } from "../../i18n/language.js";
import { Identity } from "../../platform/identity.js";
import { recall, remember } from "../../platform/storage.js";
import { Member } from "../../session/member.js";
import { asRefusal, Session } from "../../session/session.js";
import { notify } from "../../ui/notices.js";

/** @param {Wire.ClaimEnded} push */
export function claimEnded({ outcome }) {
  return wordFor("prompts.claimEnded", outcome);
}

/** The other people who play on this device. To the server, each is a player like any other. */
export class Guests {
  /** @type {Map<string, {member: Member, stay: AbortController}>} */
  #byName = new Map();
  #code;
  #updated;
  #until;

  /**
   * @param {string} code @param {boolean} resume Whether to bring back those who were here.
   * @param {() => void} updated @param {AbortSignal} until
   */
  constructor(code, resume, updated, until) {
    this.#code = code;
    this.#updated = updated;
    this.#until = until;
    if (resume) for (const name of this.#saved) this.#connect(name, "returning", null);
  }

  get members() {
    return [...this.#byName.values()].map(({ member }) => member);
  }

  /** Even one who is still connecting, who sat down in another tab, or who has dropped out. */
  get mayHoldDevice() {
    return (
      this.#byName.size > 0 ||
      this.#saved.length > 0 ||
      this.#outWithOwner.length > 0 ||
      recall(`guest-dropped/${this.#code}`, false)
    );
  }

  /** Those who dropped out no longer matter: the device has been handed on, or no hand is dealt. */
  forgetDropped() {
    remember(`guest-dropped/${this.#code}`, null);
  }

  /** @param {string} name
   * @param {string | null} [owner] Whose seat they ask for, unless it is theirs already. */
  add(name, owner = null) {
    if (this.#byName.has(name)) return notify(t("room.alreadyHere", { name }));
    this.#connect(name, owner ? "watcher" : "player", owner);
  }

  /** Give a guest's seat up. @param {Member} leaver */
  async dismiss(leaver) {
    await leaver.ask("leave", {});
    for (const [name, { member }] of this.#byName) if (member === leaver) this.#drop(name);
  }

  /** Nobody can play on a device that does not show the room. */
  async leaveWithOwner() {
    for (const [name, { member }] of this.#byName) {
      await member.ask("leave", {});
      remember(`guests-out/${this.#code}`, [...this.#outWithOwner, name]);
      this.#drop(name);
    }
  }

  /** Those who left with the device's owner come back with them. */
  returnWithOwner() {
    const names = this.#outWithOwner.filter((name) => !this.#byName.has(name));
    remember(`guests-out/${this.#code}`, null);
    for (const name of new Set(names)) this.add(name);
  }

  /** @returns {string[]} */
  get #outWithOwner() {
    return recall(`guests-out/${this.#code}`, []);
  }

  /** Those who have a seat. @returns {string[]} */
  get #saved() {
    return recall(`guests/${this.#code}`, []);
  }

  set #saved(names) {
    remember(`guests/${this.#code}`, names.length ? names : null);
  }

  /** @param {string} name @param {"player" | "returning" | "watcher"} role @param {string | null} owner */
  #connect(name, role, owner) {
    const identity = new Identity(`guest/${name}`);
    if (role !== "returning" || !identity.known) identity.wanted = name;
    const session = new Session(identity);
    const stay = new AbortController();
    this.#until.addEventListener("abort", () => stay.abort());
    stay.signal.addEventListener("abort", () => session.close());
    let [asking, sat] = [false, false];
    /** @param {Wire.AnyPush} push */
    const hear = (push) => {
      if (push.type === "update") this.#updated();
      if (push.type === "claim_ended" && push.outcome !== "granted")
        this.#drop(name, claimEnded(push));
      if (push.type !== "room") return;
      if (push.seat !== null || member.may("reclaim")) {
        sat = true;
        if (!this.#saved.includes(name)) this.#saved = [...this.#saved, name];
      } else if (owner && !asking) {
        asking = true;
        member
          .ask("claim", { player: owner })
          .catch((error) => this.#drop(name, explain(asRefusal(error))))
          .finally(() => (owner = null));
      } else if (!owner && !push.claims.some(({ player }) => player === session.player)) {
        this.#drop(
          name,
          sat && push.status === "playing" ? t("prompts.takenBack") : t("errors.not_seated"),
        );
      }
    };
    const member = new Member(session, this.#code, role, hear, stay.signal);
    session.onRefused = member.onRefused = (why) => this.#drop(name, explain(why));
    this.#byName.set(name, { member, stay });
  }

  /** @param {string} name @param {string} [why] */
  #drop(name, why) {
    if (why) notify(`${name} · ${why}`);
    this.#byName.get(name)?.stay.abort();
    this.#byName.delete(name);
    remember(`guest-dropped/${this.#code}`, true);
    this.#saved = this.#saved.filter((other) => other !== name);
  }
}
