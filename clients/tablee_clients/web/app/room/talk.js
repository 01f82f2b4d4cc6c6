// Chat and reactions. All of it is heard by the whole room.

/** @import { Member } from "../connection/member.js" */
/** @import { Visit } from "./visit.js" */
import { asRefusal, Refusal } from "../connection/refusal.js";
import { h } from "../page/dom.js";
import { notify, speak } from "../page/notices.js";
import { preferences } from "../page/preferences.js";
import { redraw } from "../page/redraw.js";
import { openSheet } from "../page/sheet.js";
import { button, field, form, iconButton, submitButton } from "../page/widgets.js";
import { t, wordFor } from "../phrases/language.js";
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
  return `${wordFor(EMOJI, reaction, "")} ${wordFor(t.talk.reactions, reaction)}`;
}

export class Talk {
  /** @type {Wire.Said[]} */
  lines = [];
  unread = 0;
  /** @type {Map<string, Wire.Said>} */
  #bubbles = new Map();
  /** The `welcome` after which the chat was last fetched. @type {unknown} */
  #fetchedFor;
  #member;

  /** @param {Member} member */
  constructor(member) {
    this.#member = member;
  }

  /** @param {Wire.AnyPush} push */
  async hear(push) {
    const { connection, room } = this.#member;
    if (push.type === "room" && this.#fetchedFor !== connection.welcome) {
      this.#fetchedFor = connection.welcome;
      const chat = await this.#member.ask("chat", {}).catch(asRefusal);
      if (!(chat instanceof Refusal) && chat.lines.length) this.lines = chat.lines;
    }
    if (push.type !== "said") return;
    this.lines = [...this.lines, push].slice(-KEPT_LINES);
    if (preferences.muted.includes(push.player)) return;
    this.#bubbles.set(push.player, push);
    setTimeout(() => {
      if (this.#bubbles.get(push.player) === push) this.#bubbles.delete(push.player);
      redraw();
    }, BUBBLE_MS);
    if (push.player === connection.player) return;
    if (push.text) this.unread++;
    // A watcher has no seat for a bubble to rise from.
    const seated = room?.seats.some((seat) => seat.player === push.player);
    (seated ? speak : notify)(t.talk.said(push.name, wording(push)));
  }

  /** @param {string} player */
  saying(player) {
    const bubble = this.#bubbles.get(player);
    return bubble && wording(bubble);
  }
}

/** @param {Visit} visit */
export function reactions({ member }) {
  const names = /** @type {(keyof typeof EMOJI)[]} */ (Object.keys(EMOJI));
  return h(
    ".reactions",
    { role: "group", "aria-label": t.talk.react },
    names.map((reaction) => {
      const label = t.talk.reactions[reaction];
      const onclick = () => member.ask("say", { reaction });
      return h(
        "button.icon-button",
        { type: "button", "aria-label": label, title: label, onclick },
        EMOJI[reaction],
      );
    }),
  );
}

/** @param {Visit} visit */
export function talkButton(visit) {
  const { unread } = visit.talk;
  const open = () => openSheet(() => ({ title: t.talk.title, content: chat(visit) }));
  return iconButton(
    "talk",
    unread ? t.talk.unread(unread) : t.talk.title,
    open,
    unread > 0 && h("span.badge", unread),
  );
}

/** @param {Visit} visit */
function chat(visit) {
  const { talk, member, room } = visit;
  if (talk.unread) redraw();
  talk.unread = 0;
  const heard = talk.lines.filter((line) => !preferences.muted.includes(line.player));
  const speakers = new Map(
    [...room.seats.filter((seat) => !seat.bot), ...talk.lines].map(({ player, name }) => [
      player,
      name,
    ]),
  );
  const others = [...speakers].filter(([player]) => !visit.memberFor(player));
  /** @param {Wire.Said} line */
  const drawLine = (line) =>
    h(
      "p.line",
      {
        key: `${line.at} ${line.player}`,
        class: line.player === member.connection.player && "own",
      },
      h("b", visit.nameOf(line.player) ?? t.talk.watcher(line.name)),
      h("span", { dir: "auto" }, wording(line)),
    );
  return [
    h(
      ".chat",
      { tabindex: 0, role: "log", "aria-label": t.talk.title },
      h(".lines", heard.length ? heard.map(drawLine) : h("p.quiet", t.talk.empty)),
    ),
    reactions(visit),
    room.free_text
      ? form(
          async ({ text }, element) => {
            await member.ask("say", { text });
            element.reset();
          },
          "inline",
          field({ label: t.talk.message }, "text", {
            required: true,
            maxlength: CHAT_LENGTH,
            enterkeyhint: "send",
          }),
          submitButton(t.talk.send, "primary"),
        )
      : h("p.quiet", t.talk.reactionsOnly),
    others.length > 0 &&
      h(
        "details",
        h("summary", t.talk.people),
        h(
          ".row",
          others.map(([player, name]) => {
            const shown = visit.nameOf(player) ?? name;
            return button(preferences.muted.includes(player) ? t.talk.muted(shown) : shown, () =>
              openPerson(visit, player, name),
            );
          }),
        ),
      ),
  ];
}
