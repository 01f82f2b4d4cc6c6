// The controls that screens are made of.

/** @import { Child, Props } from "./dom.js" */
import { redraw } from "../platform/redraw.js";
import { h, icon } from "./dom.js";

const DOUBLE_TAP_MS = 350;

/** @param {Child} label @param {() => unknown} onclick @param {string} [look]
 * @param {Props} [props] */
export function button(label, onclick, look = "", props = {}) {
  return h(
    "button.button",
    { type: "button", class: look, onclick: once(() => onclick()), ...props },
    label,
  );
}

/** @param {string} name @param {string} label @param {() => unknown} onclick
 * @param {Child} [badge] */
export function iconButton(name, label, onclick, badge) {
  const props = {
    key: name,
    type: "button",
    "aria-label": label,
    title: label,
    onclick: once(() => onclick()),
  };
  return h("button.icon-button", props, icon(name), badge);
}

/** @param {Child} label @param {string} path @param {string} [look] */
export function link(label, path, look = "") {
  return h("a.button", { href: `#${path}`, class: look }, label);
}

/** Words for a screen reader alone. @param {string} text */
export function visuallyHidden(text) {
  return h("span.visually-hidden", text);
}

/** @typedef {{label: string, help?: string}} Wording */

/** @param {Wording} wording */
export function explained({ label, help }) {
  return h("span.explained", h("b", label), help && h("small", help));
}

/** @param {Wording} wording @param {boolean} on @param {(on: boolean) => unknown} change */
export function toggle(wording, on, change) {
  const props = {
    type: "button",
    role: "switch",
    "aria-checked": on,
    onclick: once(() => change(!on)),
  };
  return h("button.setting", props, explained(wording), h("span.switch", icon("check")));
}

/**
 * @template T
 * @param {Wording} wording @param {[T, string][]} choices @param {T} chosen
 * @param {(value: T) => unknown} change
 */
export function choice(wording, choices, chosen, change) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => change(choices[target.selectedIndex][0]);
  const value = String(choices.findIndex(([candidate]) => candidate === chosen));
  const options = choices.map(([, label], index) => h("option", { value: String(index) }, label));
  return h("label.setting", explained(wording), h("select", { value, onchange }, options));
}

/** @param {Wording} wording @param {string} name @param {Props} [props] */
export function field(wording, name, props = {}) {
  return h("label.field", explained(wording), h("input", { name, autocomplete: "off", ...props }));
}

/**
 * @param {(typed: Record<string, string>, form: HTMLFormElement) => unknown} submit
 * @param {string} look @param {Child[]} content
 */
export function form(submit, look, ...content) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function onsubmit(event) {
    const entries = [...new FormData(event.target)].map(([name, value]) => [name, String(value)]);
    return submit(Object.fromEntries(entries), event.target);
  }
  return h("form", { class: look, onsubmit: once(onsubmit) }, content);
}

/** Settings that are on, for those who cannot change them. @param {(Wording | false)[]} wordings */
export function summary(wordings) {
  return wordings.map(
    (on) => on && h("p.explained", h("b", on.label), on.help && h("small", on.help)),
  );
}

/** @param {Child} label @param {string} [look] */
export function submitButton(label, look = "") {
  return h("button.button", { class: look }, label);
}

/** @param {string} title @param {Child[]} content */
export function panel(title, ...content) {
  return h("section.panel.stack", { key: title, tabindex: -1 }, h("h2", title), content);
}

/** The handler of a control that does nothing more until its request has been answered, nor at a
 * double tap. @template {Event} E @param {(event: E) => unknown} act */
export function once(act) {
  return (/** @type {E} */ event) => {
    const control = /** @type {Element} */ (event.currentTarget);
    event.preventDefault();
    if (control.hasAttribute("aria-disabled")) return;
    const outcome = act(event);
    if (!(outcome instanceof Promise)) return;
    control.setAttribute("aria-disabled", "true");
    const doubleTap = new Promise((over) => setTimeout(over, DOUBLE_TAP_MS));
    outcome.finally(() => void doubleTap.then(() => control.removeAttribute("aria-disabled")));
  };
}

/** Where a control has just been tapped. @type {{x: number, y: number} | null} */
let tapped = null;

addEventListener(
  "click",
  ({ target, detail, clientX: x, clientY: y }) => {
    const control = target instanceof Element && target.closest("button, a, summary");
    // A key gives no detail, and a pager is meant to be tapped again and again.
    if (!control || !detail || control.closest(".pager")) return;
    const spot = (tapped = { x, y });
    setTimeout(() => {
      if (tapped === spot) tapped = null;
      redraw();
    }, DOUBLE_TAP_MS);
    redraw();
  },
  { capture: true },
);

/** Takes the second half of a double tap, which would land on whatever the first brought there. */
export function tapShield() {
  return tapped && h(".tap-shield", { vars: tapped });
}
