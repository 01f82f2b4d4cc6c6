// The controls that screens are made of.

/** @import { Child, Props } from "./dom.js" */
import { t } from "../i18n/language.js";
import { h, icon } from "./dom.js";

/** @param {Child} label @param {() => unknown} onclick @param {string} [look]
 * @param {Props} [props] */
export function button(label, onclick, look = "", props = {}) {
  return h("button.button", { type: "button", class: look, onclick, ...props }, label);
}

/** @param {string} name @param {string} label @param {() => unknown} onclick
 * @param {Child} [badge] */
export function iconButton(name, label, onclick, badge) {
  const props = { key: name, type: "button", "aria-label": label, title: label, onclick };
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
function explained({ label, help }) {
  return h("span.explained", h("b", label), help && h("small", help));
}

/** @param {Wording} wording @param {boolean} on @param {(on: boolean) => unknown} change */
export function toggle(wording, on, change) {
  const props = { type: "button", role: "switch", "aria-checked": on, onclick: () => change(!on) };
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
  async function onsubmit(event) {
    event.preventDefault();
    const entries = [...new FormData(event.target)].map(([name, value]) => [name, String(value)]);
    return submit(Object.fromEntries(entries), event.target);
  }
  return h("form", { class: look, onsubmit }, content);
}

/** A field that is saved by its button, or by going on to something else.
 * @param {Wording} wording @param {string} text @param {(text: string) => unknown} change */
export function textInput(wording, text, change) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => change(target.value);
  const input = field(wording, "typed", { value: text, onchange });
  return form(({ typed }) => change(typed), "inline", input, submitButton(t("page.save")));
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

let underWay = false;

/** For an action that a double tap must not do twice. @param {() => Promise<unknown>} act */
export function once(act) {
  return () => {
    if (underWay) return;
    underWay = true;
    act().finally(() => (underWay = false));
  };
}
