// A deck's sprite, cut into its pictures.
//
// A `<use>` of the sprite's file would be simpler, but a browser then builds and styles the whole
// deck, and each card brings over a hundred elements into the page. An image is one.

import { el, fill, svg } from "./dom.js";
import { takeTurn } from "./tasks.js";

const SVG_TYPE = "image/svg+xml";
const RETRY_MS = 3000;
/** What a `<use>` has, and a group has not. */
const PLACING = ["href", "xlink:href", "x", "y", "width", "height"];
/** What a drawing may need, although no `<use>` leads to it. */
const SHARED = "clipPath, mask, pattern, marker, filter, linearGradient, radialGradient";

/** @typedef {{parts: Element[], kept?: HTMLImageElement}} Picture `kept` holds it in the browser's memory. */

export class Sprite {
  /** @param {string} url */
  constructor(url) {
    /** @type {Document | null} */
    this.source = null;
    /** @type {Element[]} */
    this.shared = [];
    /** @type {Map<string, Picture | Promise<Picture>>} */
    this.pictures = new Map();
    this.loaded = download(url).then((source) => {
      this.source = source;
      this.shared = [...source.querySelectorAll(SHARED)];
      return source;
    });
  }

  /**
   * Draws a symbol as its own shapes, which take the colours of the page around them.
   * @param {SVGElement} frame
   * @param {string} symbol
   */
  async drawShapes(frame, symbol) {
    if (!this.source) await this.loaded;
    fill(frame, this.copy(symbol), this.definitions());
  }

  /**
   * Draws a symbol as an image: at once, if it has been prepared.
   * @param {SVGElement} frame
   * @param {string} symbol
   */
  async drawImage(frame, symbol) {
    const picture = this.prepare(symbol, frame.getAttribute("viewBox") ?? "");
    const { parts } = picture instanceof Promise ? await picture : picture;
    fill(frame, parts.map(clone));
  }

  /**
   * @param {string} symbol
   * @param {string} viewBox
   */
  prepare(symbol, viewBox) {
    const picture = this.pictures.get(symbol) ?? this.makeImage(symbol, viewBox);
    this.pictures.set(symbol, picture);
    return picture;
  }

  /**
   * Its words lie over the image, which could not use the page's typeface.
   * @param {string} symbol
   * @param {string} viewBox
   * @returns {Promise<Picture>}
   */
  async makeImage(symbol, viewBox) {
    const source = await this.loaded;
    await takeTurn();
    const drawing = this.copy(symbol);
    if (!drawing) return { parts: [] };
    const words = /** @type {Element} */ (drawing.cloneNode());
    words.append(...drawing.querySelectorAll(":scope > text"));
    const styles = [...source.querySelectorAll("style")].map(clone);
    const whole = svg("svg", { viewBox }, styles, drawing, this.definitions());
    const file = new XMLSerializer().serializeToString(whole);
    const href = URL.createObjectURL(new Blob([file], { type: SVG_TYPE }));
    const kept = el("img", { src: href });
    await new Promise((settle) => (kept.onload = kept.onerror = settle));
    const [x, y, width, height] = viewBox.split(" ");
    const image = svg("image", { href, x, y, width, height });
    const picture = { parts: words.firstChild ? [image, words] : [image], kept };
    this.pictures.set(symbol, picture);
    return picture;
  }

  definitions() {
    return this.shared.length > 0 && svg("defs", {}, this.shared.map(clone));
  }

  /**
   * A symbol that stands alone: each `<use>` in it has given way to a copy of what it names.
   * @param {string} symbol
   * @returns {Element | undefined}
   */
  copy(symbol) {
    const original = this.source?.getElementById(symbol);
    if (!original) return undefined;
    for (const use of original.matches("use") ? [original] : original.querySelectorAll("use")) {
      const group = groupFor(use);
      use.replaceWith(group);
      const link = use.getAttribute("href") ?? use.getAttribute("xlink:href") ?? "";
      group.append(this.copy(link.slice(1)) ?? "");
    }
    const copy = clone(this.source?.getElementById(symbol) ?? original);
    for (const part of [copy, ...copy.querySelectorAll("[id]")]) part.removeAttribute("id");
    return copy.matches("symbol") ? renamed(copy, "svg") : copy;
  }
}

/**
 * Keeps trying, since a table without its pictures cannot be played.
 * @param {string} url
 * @returns {Promise<Document>}
 */
async function download(url) {
  for (;;) {
    try {
      const response = await fetch(url);
      if (response.ok) return new DOMParser().parseFromString(await response.text(), SVG_TYPE);
    } catch {
      // The network is away.
    }
    await new Promise((wake) => setTimeout(wake, RETRY_MS));
  }
}

/** An empty group with the place and the colours of a `<use>`. @param {Element} use */
function groupFor(use) {
  const group = renamed(use, "g");
  const [x, y, transform] = ["x", "y", "transform"].map((name) => use.getAttribute(name));
  if (x || y) group.setAttribute("transform", `${transform ?? ""} translate(${x ?? 0} ${y ?? 0})`);
  for (const name of PLACING) group.removeAttribute(name);
  return group;
}

/**
 * @param {Element} element
 * @param {string} tag
 */
function renamed(element, tag) {
  const attributes = [...element.attributes].map(({ name, value }) => [name, value]);
  return svg(tag, Object.fromEntries(attributes), [...element.childNodes]);
}

/** @param {Element} element */
function clone(element) {
  return /** @type {Element} */ (element.cloneNode(true));
}
