// What the boards of all games are made of.

/** @import { Child, Props } from "../page/dom.js" */
/** @import { Sitter, Table } from "./game.js" */
import { art, icon } from "../page/art.js";
import { h } from "../page/dom.js";
import { unseen } from "../page/widgets.js";
import { t, wordFor } from "../phrases/language.js";

const ANIMALS = ["fox", "frog", "cat", "bear", "rabbit"];
const HURRY_SECONDS = 10;
const SHORT_NAME = 5;
const LONG_LISTING = 80;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufefc]/;

/** Names as they are shown: namesakes are numbered, and none can reorder a sentence around it.
 * @param {string[]} names */
export function tellApart(names) {
  const taken = new Set(names);
  return names.map((name) => {
    let shown = name;
    if (names.indexOf(name) !== names.lastIndexOf(name)) {
      // A long name's number goes first, where a narrow seat cannot cut it off.
      for (let n = 1; taken.has(shown); n++)
        shown = name.length > SHORT_NAME ? `(${n}) ${name}` : `${name} (${n})`;
      taken.add(shown);
    }
    return RIGHT_TO_LEFT.test(shown) ? `\u2068${shown}\u2069` : shown;
  });
}

/** @param {number} seat */
export function seatColour(seat) {
  return `seat-${seat % ANIMALS.length}`;
}

/** @param {number} seat @param {Omit<Sitter, "name">} sitter @param {string} [costume] */
export function portrait(seat, sitter, costume) {
  const face = sitter.bot || sitter.standIn ? "robot" : ANIMALS[seat % ANIMALS.length];
  return h("span.portrait", { class: seatColour(seat) }, costume ? art(face, costume) : art(face));
}

/** @param {Sitter} sitter */
export function standing({ bot, away, standIn }) {
  if (bot) return wordFor(t.room.botLevels, bot);
  return standIn ? t.room.stoodIn : away ? t.room.away : "";
}

/**
 * A seat's face and name, with its turn, clock, absence and talk.
 * @param {Table} table @param {number} seat @param {string} costume @param {Child[]} belongings
 */
export function seatTile(table, seat, costume, ...belongings) {
  const sitter = table.sitters[seat] ?? { name: "" };
  const onTurn = table.turn === seat;
  const clock = onTurn ? table.clock : null;
  const mine = table.seat === seat;
  const note = standing(sitter) || (mine && t.room.you);
  return h(
    "li.seat",
    {
      key: seat,
      class: [onTurn && "on-turn", sitter.away && "away"],
      "data-spot": `seat-${seat}`,
    },
    onTurn && h("span.pointer", icon("play"), unseen(t.table.onTurn)),
    portrait(seat, sitter, costume),
    h(
      ".who",
      h("b.name", sitter.name),
      clock ? countdown(clock) : note && h("small", sitter.away && icon("away"), note),
    ),
    belongings,
    bubble(sitter),
  );
}

/** @param {Sitter} sitter */
export function bubble({ saying }) {
  return saying && h("p.bubble", { key: saying, "aria-hidden": true }, h("span", saying));
}

/** @param {{left: number, total: number}} clock */
function countdown({ left, total }) {
  const props = {
    class: left <= HURRY_SECONDS && "hurry",
    role: "timer",
    "aria-label": t.table.timeLeft(left),
    vars: { left: left / total },
  };
  return h("span.clock", props, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
}

/** @param {number | string} value @param {string} [look] @param {Props} [props] */
export function card(value, look = "", props = {}) {
  const digits = String(value).length;
  return h("span.card", { class: look, vars: { digits }, ...props }, h("b", String(value)));
}

/** @param {Props} [props] @param {Child} [emblem] */
export function cardBack(props = {}, emblem = null) {
  return h("span.card.back", props, emblem);
}

/** Card values along the foot of a scene.
 * @param {string} label @param {number[] | null | undefined} values */
export function listing(label, values) {
  if (!values?.length) return null;
  const long = values.join().length > LONG_LISTING;
  return h(
    "p.listing",
    { class: long && "long" },
    h("span", label),
    values.map((value) => [" ", h("b", value)]),
  );
}

/** @template T @param {number} count @param {(index: number) => T} make */
export function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** A picture that a screen reader gets in words. @param {string} selector @param {string} label
 * @param {Child} content @param {Props} [props] */
export function pictured(selector, label, content, props = {}) {
  return h(selector, { role: "img", "aria-label": label, title: label, ...props }, content);
}

/** A button that plays a move. It ignores taps for an instant, so that none meant for what was
 * there before can land on it. @param {Table} table @param {unknown} action @param {Child} label
 * @param {Props} [props] */
export function moveButton(table, action, label, props = {}) {
  const key = `${table.position} ${JSON.stringify(action)}`;
  const onclick = () => table.play(action);
  return h("button.button.move", { key, type: "button", onclick, ...props }, label);
}

/** One step of a game's illustrated rules. @param {Child} picture
 * @param {{label: string, help: string}} wording */
export function rule(picture, { label, help }) {
  return h(
    "li",
    h(".picture", { "aria-hidden": true }, picture),
    h("div", h("h3", label), h("p", help)),
  );
}

/** The options that are on, for those who cannot change them.
 * @param {({label: string, help?: string} | false)[]} wordings */
export function summary(wordings) {
  return wordings.map(
    (on) => on && h("p.explained", h("b", on.label), on.help && h("small", on.help)),
  );
}
