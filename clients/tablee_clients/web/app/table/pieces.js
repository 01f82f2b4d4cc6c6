// What the boards of all games are made of.

/** @import { Props } from "../ui/dom.js" */
/** @import { Child, Table } from "./api.js" */
import { t, wordFor } from "../i18n/language.js";
import { drawing, h, icon } from "../ui/dom.js";
import { visuallyHidden } from "../ui/widgets.js";

const ANIMALS = ["fox", "frog", "cat", "bear", "rabbit", "owl", "pig", "panda"];
const HURRY_SECONDS = 10;
const LONG_LISTING = 80;

/**
 * @typedef {object} Occupant Whoever is in a seat.
 * @property {string} name Told apart from any namesake.
 * @property {string | boolean | null} [bot] Its level, where that is known.
 * @property {boolean} [program]
 * @property {number | null} [portrait] By default, its seat's.
 * @property {boolean} [away]
 * @property {boolean} [standIn]
 * @property {string} [gone] How they went, if they did.
 * @property {string} [saying]
 */

/**
 * @typedef {object} Context
 * @property {string} position Differs for each position and seat.
 * @property {Occupant[]} occupants
 * @property {{left: number, total: number} | null} clock In seconds.
 * @property {string | null} costume The symbol that the game lays over each face.
 */

/** @param {number} seat */
export function seatColour(seat) {
  return `seat-${seat % ANIMALS.length}`;
}

/** @param {number} seat @param {Omit<Occupant, "name">} occupant @param {string | null} [costume] */
export function face(seat, occupant, costume = null) {
  const number = occupant.portrait ?? seat;
  const robot = occupant.bot || occupant.program || occupant.standIn;
  const name = robot ? "robot" : ANIMALS[number % ANIMALS.length];
  return h("span.portrait", { class: seatColour(number) }, drawing(name, `#art-${name}`, costume));
}

/** A seat's face, in the game's costume. @param {Table} table @param {number} seat */
export function portrait({ context }, seat) {
  return face(seat, context.occupants[seat] ?? {}, context.costume);
}

/** @param {Occupant} occupant */
export function standing({ bot, program, ...rest }) {
  if (typeof bot === "string") return wordFor("room.botLevels", bot);
  return [absence(rest), program && t("room.program")].filter(Boolean).join(" · ");
}

/** @param {Occupant} occupant */
function absence({ away, standIn, gone }) {
  if (gone) return gone === "barred" ? t("room.barred") : t("room.gone");
  return standIn ? t("room.stoodIn") : away ? t("room.away") : "";
}

/**
 * A seat's face and name, with its turn, clock, absence and chat. It is an `li`.
 * @param {Table} table @param {number} seat @param {Child[]} belongings
 */
export function seatTile(table, seat, ...belongings) {
  const occupant = table.context.occupants[seat] ?? { name: "" };
  const onTurn = table.turn === seat;
  const clock = onTurn ? table.context.clock : null;
  const mine = table.seat === seat;
  const note = standing(occupant) || (mine && t("room.you"));
  return h(
    "li.seat",
    {
      key: seat,
      class: [onTurn && "on-turn", occupant.away && "away"],
      "data-spot": `seat-${seat}`,
    },
    onTurn && h("span.pointer", icon("play"), visuallyHidden(t("table.onTurn"))),
    portrait(table, seat),
    h(
      ".who",
      h("b.name", occupant.name),
      clock ? countdown(clock) : note && h("small", occupant.away && icon("away"), note),
      bubble(occupant),
    ),
    belongings,
  );
}

/** @param {Occupant} occupant */
export function bubble({ saying }) {
  return saying && h("p.bubble", { key: saying, "aria-hidden": true }, h("span", saying));
}

/** @param {{left: number, total: number}} clock */
function countdown({ left, total }) {
  const props = {
    class: left <= HURRY_SECONDS && "hurry",
    role: "timer",
    "aria-label": t("table.timeLeft", { count: left }),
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
  const key = `${table.context.position} ${JSON.stringify(action)}`;
  const onclick = () => table.play(action);
  return h("button.button.move", { key, type: "button", onclick, ...props }, label);
}
