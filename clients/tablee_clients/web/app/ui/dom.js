// Screens describe what they want with `h`, and `patch` makes the document match. Elements that
// stay are kept, with their focus and animations. Strings only ever become text nodes.

/** @typedef {Shape | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/**
 * Attributes, `on…` handlers, `vars` (CSS custom properties) and `key` (which sibling this is).
 * @typedef {{[name: string]: unknown, vars?: Record<string, string | number>}} Props
 */

const SVG = "http://www.w3.org/2000/svg";

export class Shape {
  /** @param {string} selector @param {Props} props @param {Child[]} children */
  constructor(selector, props, children) {
    const [tag, ...classes] = selector.split(".");
    this.tag = tag || "div";
    this.identity = `${selector} ${props.key ?? ""}`;
    /** @type {Props} */
    this.props = { ...props, class: [...classes, props.class].flat().filter(Boolean).join(" ") };
    this.children = children;
  }
}

/**
 * @param {string} selector A tag and classes, such as `button.primary`.
 * @param {Props | Child} [first]
 * @param {Child[]} children
 */
export function h(selector, first, ...children) {
  if (first && typeof first === "object" && !(first instanceof Shape) && !Array.isArray(first)) {
    return new Shape(selector, first, children);
  }
  return new Shape(selector, {}, [first, ...children]);
}

/** @type {WeakMap<Node, Shape>} */
const drawn = new WeakMap();

/** @param {Element} parent @param {Child} content */
export function patch(parent, content) {
  /** @type {Map<string | undefined, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const identity = drawn.get(node)?.identity;
    spare.set(identity, [...(spare.get(identity) ?? []), node]);
  }
  const nodes = flatten(content).map((child) => {
    if (child instanceof Shape) {
      const kept = /** @type {HTMLElement | undefined} */ (spare.get(child.identity)?.shift());
      return refresh(kept ?? create(parent, child), child);
    }
    const text = spare.get(undefined)?.shift() ?? new Text();
    if (text.nodeValue !== child) text.nodeValue = child;
    return text;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

/** @param {Child} child @returns {(Shape | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child instanceof Shape) return [child];
  return child || child === 0 ? [String(child)] : [];
}

/** @param {Element} parent @param {Shape} shape */
function create(parent, { tag }) {
  const drawing = tag === "svg" || parent.namespaceURI === SVG;
  return drawing ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/** @param {HTMLElement | SVGElement} element @param {Shape} shape */
function refresh(element, shape) {
  const before = drawn.get(element)?.props ?? {};
  const { key, vars, value, ...props } = shape.props;
  drawn.set(element, shape);
  for (const name in before) if (!(name in shape.props)) assign(element, name, null);
  for (const name in props) if (props[name] !== before[name]) assign(element, name, props[name]);
  for (const name in vars) {
    if (vars[name] !== before.vars?.[name]) element.style.setProperty(`--${name}`, `${vars[name]}`);
  }
  patch(element, shape.children);
  // What someone is typing stays until the screen asks for another value.
  if (value !== before.value || shape.tag === "select") Reflect.set(element, "value", value ?? "");
  return element;
}

/** @param {Element} element @param {string} name @param {unknown} value */
function assign(element, name, value) {
  if (name.startsWith("on")) Reflect.set(element, name, value || null);
  else if (name.startsWith("aria-") && typeof value === "boolean")
    element.setAttribute(name, `${value}`);
  else if (value === true) element.setAttribute(name, "");
  else if (value || value === 0) element.setAttribute(name, String(value));
  else element.removeAttribute(name);
}

// Drawings are SVG symbols inside the page, where they take its colours, and since some browsers
// refuse `<use>` across files under a strict security policy. The server writes `art.svg` into it.

/** Symbols, one over the other, that fill their box.
 * @param {string} name Gives it the class `art-name`. @param {(string | null)[]} hrefs */
export function drawing(name, ...hrefs) {
  const uses = hrefs.map((href) => href && h("use", { href }));
  return h("svg.art", { class: `art-${name}`, "aria-hidden": true }, uses);
}

/** One of the page's own drawings. @param {string} name */
export function art(name) {
  return drawing(name, `#art-${name}`);
}

/** A line drawing in the colour of the text. @param {string} name */
export function icon(name) {
  return h("svg.icon", { "aria-hidden": true }, h("use", { href: `#icon-${name}` }));
}
