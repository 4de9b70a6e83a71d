// Views are functions that describe elements. `render` brings the page in line with them, and keeps
// the elements that stay, with their focus. A string only ever becomes a text node.

/**
 * @typedef {{tag: string, props: Record<string, any>, children: Described[]}} Tag
 * @typedef {Tag | string} Described
 * @typedef {Described | number | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

const SVG = "http://www.w3.org/2000/svg";
/** These are the element's state, which an attribute would set only once. */
const STATES = ["value", "checked"];

/** @type {WeakMap<Element, Described[]>} */
const rendered = new WeakMap();

/** An absent child is an empty text, which keeps the others in their places.
 * @param {Children} children @param {Described[]} flat */
function flatten(children, flat = []) {
  for (const child of children) {
    if (Array.isArray(child)) flatten(child, flat);
    else flat.push(typeof child === "number" ? String(child) : child || "");
  }
  return flat;
}

/** Gives the same description for the same arguments, which `render` then skips.
 * @template {unknown[]} Inputs @param {(...inputs: Inputs) => Tag} view @returns {(...inputs: Inputs) => Tag} */
export function memoised(view) {
  /** @type {{inputs: Inputs, tag: Tag} | undefined} */
  let last;
  return (...inputs) => {
    if (!last?.inputs.every((input, place) => input === inputs[place])) last = { inputs, tag: view(...inputs) };
    return last.tag;
  };
}

/**
 * An element with another `key` is made anew. `onmount` is called with a new element.
 * @param {string} tag @param {Record<string, any>} [props] @param {Children} children @returns {Tag}
 */
export const h = (tag, props = {}, ...children) => ({ tag, props, children: flatten(children) });

/** @param {Element} parent @param {Children} children */
export function render(parent, ...children) {
  const [before, after] = [rendered.get(parent) ?? [], flatten(children)];
  const nodes = [...parent.childNodes];
  rendered.set(parent, after);
  after.forEach((next, place) => {
    const [old, node] = [before[place], nodes[place]];
    if (old === next) return;
    if (
      typeof old === "object" &&
      typeof next === "object" &&
      old.tag === next.tag &&
      old.props.key === next.props.key
    ) {
      return update(/** @type {Element} */ (node), old.props, next);
    }
    const made = typeof next === "string" ? new Text(next) : create(next, parent);
    if (node) node.replaceWith(made);
    else parent.append(made);
  });
  for (const node of nodes.slice(after.length)) node.remove();
}

/** @param {Tag} tag @param {Element} parent */
function create(tag, parent) {
  const isSvg = tag.tag === "svg" || parent.namespaceURI === SVG;
  const element = isSvg ? document.createElementNS(SVG, tag.tag) : document.createElement(tag.tag);
  update(element, {}, tag);
  if (tag.props.onmount) queueMicrotask(() => tag.props.onmount(element));
  return element;
}

/** @param {Element} element @param {Tag["props"]} old @param {Tag} tag */
function update(element, old, { props, children }) {
  render(element, children);
  for (const name in { ...old, ...props }) {
    const value = props[name];
    if (value === old[name] || name === "key") continue;
    if (name.startsWith("on") || STATES.includes(name)) Object.assign(element, { [name]: value });
    else if (name === "style") /** @type {HTMLElement} */ (element).style.cssText = value ?? "";
    else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}
