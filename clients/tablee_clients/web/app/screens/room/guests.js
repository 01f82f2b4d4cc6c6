import { explain, t } from "../../i18n/language.js";
import { Identity } from "../../platform/identity.js";
import { recall, remember } from "../../platform/storage.js";
import { Member } from "../../session/member.js";
import { Session } from "../../session/session.js";
import { notify } from "../../ui/notices.js";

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
    if (resume) for (const name of this.#saved) this.add(name, "returning");
  }

  get members() {
    return [...this.#byName.values()].map(({ member }) => member);
  }

  /** Even one who is still connecting, who sat down in another tab, or who has dropped out. */
  get mayHoldDevice() {
    return (
      this.#byName.size > 0 ||
      this.#saved.length > 0 ||
      recall(`guest-dropped/${this.#code}`, false)
    );
  }

  /** Those who dropped out no longer matter: the device has been handed on, or no hand is dealt. */
  forgetDropped() {
    remember(`guest-dropped/${this.#code}`, null);
  }

  /** @returns {string[]} */
  get #saved() {
    return recall(`guests/${this.#code}`, []);
  }

  /** @param {string} name @param {"player" | "returning"} [role] */
  add(name, role = "player") {
    if (this.#byName.has(name)) return notify(t("room.alreadyHere", { name }));
    const session = new Session(new Identity(`guest/${name}`, name));
    const stay = new AbortController();
    this.#until.addEventListener("abort", () => stay.abort());
    stay.signal.addEventListener("abort", () => session.close());
    const member = new Member(
      session,
      this.#code,
      role,
      (push) => {
        if (push.type === "update") this.#updated();
        if (push.type === "room" && push.seat === null) this.#drop(name, t("errors.room_full"));
      },
      stay.signal,
    );
    session.onRefused = member.onRefused = (why) => this.#drop(name, explain(why));
    this.#byName.set(name, { member, stay });
    this.#save();
  }

  /** Give their seats up. @param {Member[]} members */
  async dismiss(members) {
    for (const [name, { member }] of this.#byName) {
      if (!members.includes(member)) continue;
      await member.ask("leave", {});
      this.#drop(name);
    }
  }

  /** @param {string} name @param {string} [why] */
  #drop(name, why) {
    if (why) notify(`${name} · ${why}`);
    this.#byName.get(name)?.stay.abort();
    this.#byName.delete(name);
    remember(`guest-dropped/${this.#code}`, true);
    this.#save();
  }

  #save() {
    remember(`guests/${this.#code}`, this.#byName.size ? [...this.#byName.keys()] : null);
  }
}
