// The panels of rows that most of the console is made of.

/** @import { Child } from "../../ui/dom.js" */
/** @import { ConsoleModel } from "./model.js" */
import { t } from "../../i18n/language.js";
import { h } from "../../ui/dom.js";
import { button } from "../../ui/widgets.js";

/**
 * @param {ConsoleModel} model @param {string} key
 * @param {any[] | undefined} items Undefined until they have come.
 * @param {(item: any) => Child} draw
 */
export function list(model, key, items, draw) {
  if (!items) return h("p.quiet", t("console.loading"));
  const more = model.more(key, items.length);
  return [
    items.length ? h("ul.rows", items.map(draw)) : h("p.quiet", t(`console.empty.${key}`)),
    more && button(t("console.more"), more),
  ];
}

/** @param {string} key @param {Child} name @param {Child[]} facts @param {Child} [actions] */
export function row(key, name, facts, actions) {
  return h("li", { key }, h(".who", h("b", name), dotted(facts)), h(".actions", actions));
}

/** @param {Child[]} facts */
export function dotted(facts) {
  return h(
    "small",
    facts.filter(Boolean).map((fact, index) => [index > 0 && " · ", h("bdi", fact)]),
  );
}
