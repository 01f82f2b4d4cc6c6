// Chat and reactions. All of it is heard by the whole room.

/** @import { Member } from "../../session/member.js" */
/** @import { Dialog } from "../../ui/dialog.js" */
/** @import { RoomModel } from "./model.js" */
import { Refusal } from "../../../sdk/errors.js";
import { t, wordFor } from "../../i18n/language.js";
import { redraw } from "../../platform/redraw.js";
import { preferences } from "../../platform/storage.js";
import { asRefusal } from "../../session/session.js";
import { isOpen, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { notify, speak } from "../../ui/notices.js";
import { button, field, form, iconButton, once, submitButton } from "../../ui/widgets.js";
import { openPerson } from "./person.js";

/** @type {Record<NonNullable<Wire.Say["reaction"]>, string>} */
const EMOJI = {
  hello: "👋",
  bravo: "👏",
  laugh: "😄",
  wow: "😮",
  oops: "🙈",
  think: "🤔",
  thanks: "💐",
};
const KEPT_LINES = 50;
const BUBBLE_MS = 4500;
const CHAT_LENGTH = 300;

/** @param {Wire.Said} line */
function wording({ text, reaction }) {
  if (reaction === null) return text ?? "";
  return `${Reflect.get(EMOJI, reaction) ?? ""} ${wordFor("chat.reactions", reaction)}`;
}

export class Chat {
  /** @type {Wire.Said[]} */
  lines = [];
  unread = 0;
  /** The one in which it was last read. @type {Dialog | null} */
  dialog = null;
  /** @type {Map<string, Wire.Said>} */
  #bubbles = new Map();
  /** The `welcome` after which the chat was last fetched. @type {unknown} */
  #fetchedFor;
  /** @type {{since: number, empty: () => unknown} | null} */
  #unconfirmed = null;
  #member;
  #until;

  /** @param {Member} member @param {AbortSignal} until */
  constructor(member, until) {
    this.#until = until;
    this.#member = member;
  }

  /** @param {Wire.AnyPush} push */
  async hear(push) {
    const { session, room } = this.#member;
    if (push.type === "room" && this.#fetchedFor !== session.welcome) {
      this.#fetchedFor = session.welcome;
      const chat = await this.#member.ask("chat", {}, { signal: this.#until }).catch(asRefusal);
      if (!(chat instanceof Refusal) && chat.lines.length) this.lines = chat.lines;
      this.#settleUnconfirmed();
    }
    if (push.type === "chat_changed") {
      this.lines = push.lines;
      this.unread = Math.min(this.unread, this.lines.filter(({ text }) => text).length);
      this.#bubbles.clear();
    }
    if (push.type !== "said") return;
    this.lines = [...this.lines, push].slice(-KEPT_LINES);
    if (preferences.muted.includes(push.player)) return;
    this.#bubbles.set(push.player, push);
    setTimeout(() => {
      if (this.#bubbles.get(push.player) === push) this.#bubbles.delete(push.player);
      redraw();
    }, BUBBLE_MS);
    if (push.player === session.player) return;
    if (push.text && !(this.dialog && isOpen(this.dialog))) this.unread++;
    // A watcher has no seat for a bubble to rise from.
    const seated = room?.seats.some((seat) => seat.player === push.player);
    (seated ? speak : notify)(t("chat.said", { name: push.name, words: wording(push) }));
  }

  /** @param {string} text @param {HTMLFormElement} form Emptied once the line has been heard. */
  async send(text, form) {
    const empty = () => new FormData(form).get("text") === text && form.reset();
    this.#unconfirmed = { since: this.#ownLines.at(-1)?.at ?? 0, empty };
    await this.#member.ask("say", { text });
    this.#unconfirmed = null;
    empty();
  }

  get #ownLines() {
    return this.lines.filter(({ player, text }) => text && player === this.#member.session.player);
  }

  /** A line whose reply was lost with the connection must not wait to be sent again. */
  #settleUnconfirmed() {
    const sent = this.#unconfirmed;
    this.#unconfirmed = null;
    if (sent && this.#ownLines.some(({ at }) => at > sent.since)) sent.empty();
  }

  /** @param {string} player */
  saying(player) {
    const bubble = this.#bubbles.get(player);
    return bubble && wording(bubble);
  }
}

/** @param {RoomModel} model */
export function reactions({ member }) {
  const names = /** @type {(keyof typeof EMOJI)[]} */ (Object.keys(EMOJI));
  return h(
    ".reactions",
    { role: "group", "aria-label": t("chat.react") },
    names.map((reaction) => {
      const label = t(`chat.reactions.${reaction}`);
      const onclick = once(() => member.ask("say", { reaction }));
      return h(
        "button.icon-button",
        { type: "button", "aria-label": label, title: label, onclick },
        EMOJI[reaction],
      );
    }),
  );
}

/** @param {RoomModel} model */
export function chatButton(model) {
  const { unread } = model.chat;
  function open() {
    model.chat.unread = 0;
    openDialog(
      (model.chat.dialog = () => ({ title: t("chat.title"), content: conversation(model) })),
    );
  }
  return iconButton(
    "talk",
    unread ? t("chat.unread", { count: unread }) : t("chat.title"),
    open,
    unread > 0 && h("span.badge", unread),
  );
}

/** @param {RoomModel} model */
function conversation(model) {
  const { chat, member, room } = model;
  const muted = member.session.announcements.about("muted");
  const heard = chat.lines.filter((line) => !preferences.muted.includes(line.player));
  const speakers = new Map(
    [...room.seats.filter((seat) => !seat.bot), ...chat.lines].map(({ player, name }) => [
      player,
      name,
    ]),
  );
  const others = [...speakers].filter(([player]) => !model.memberFor(player));
  /** @param {Wire.Said} line */
  const drawLine = (line) =>
    h(
      "p.line",
      {
        key: `${line.at} ${line.player}`,
        class: line.player === member.session.player && "own",
      },
      h("b", model.nameOf(line.player) ?? t("chat.watcher", { name: line.name })),
      h("span", { dir: "auto" }, wording(line)),
    );
  return [
    h(
      ".chat",
      { tabindex: 0, role: "log", "aria-label": t("chat.title") },
      h(".lines", heard.length ? heard.map(drawLine) : h("p.quiet", t("chat.empty"))),
    ),
    reactions(model),
    room.free_text && !muted
      ? form(
          ({ text }, element) => chat.send(text, element),
          "inline",
          field({ label: t("chat.message") }, "text", {
            required: true,
            maxlength: CHAT_LENGTH,
            enterkeyhint: "send",
          }),
          submitButton(t("chat.send"), "primary"),
        )
      : h("p.quiet", muted ?? t("chat.reactionsOnly")),
    others.length > 0 &&
      h(
        "details",
        h("summary", t("chat.people")),
        h(
          ".row",
          others.map(([player, name]) => {
            const shown = model.nameOf(player) ?? name;
            return button(
              preferences.muted.includes(player) ? t("chat.muted", { name: shown }) : shown,
              () => openPerson(model, player, name),
            );
          }),
        ),
      ),
  ];
}
