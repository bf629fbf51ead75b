// Building elements. Strings always become text, never markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * An attribute named `onclick` is a listener, one named `--x` a CSS variable, and one whose value
 * is false or missing is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else set(element, name, value);
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Sets or removes an attribute or CSS variable, and leaves it alone if it is already right.
 * @param {HTMLElement | SVGElement} element
 * @param {string} name
 * @param {string | number | boolean | null | undefined} value
 */
export function set(element, name, value) {
  const text = value === true ? "" : value === false || value == null ? null : String(value);
  if (name.startsWith("--")) {
    if (element.style.getPropertyValue(name) !== (text ?? ""))
      element.style.setProperty(name, text);
  } else if (text === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
}

/**
 * Makes these the element's children, moving as few as it can, so that focus and animations last.
 * @param {Element} element
 * @param {Element[]} children
 */
export function arrange(element, children) {
  if (holds(element, children)) return;
  const wanted = new Set(children);
  for (const child of [...element.children]) if (!wanted.has(child)) child.remove();
  children.forEach((child, index) => {
    const present = element.children[index] ?? null;
    if (present !== child) element.insertBefore(child, present);
  });
}

/**
 * @param {Element} element
 * @param {Element[]} children
 */
function holds(element, children) {
  let next = element.firstElementChild;
  for (const child of children) {
    if (child !== next) return false;
    next = child.nextElementSibling;
  }
  return !next;
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  return children.flat().flatMap((child) => {
    if (child === null || child === undefined || child === false) return [];
    return typeof child === "number" ? String(child) : child;
  });
}
