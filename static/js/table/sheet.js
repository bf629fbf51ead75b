// A panel over the table: the rules, the menu, a form, a score.

import { icon } from "../art.js";
import { el, set } from "../dom.js";
import { t } from "../texts.js";
import { fitNames } from "./score.js";

/** @import { Child } from "../dom.js" */

const FOCUSABLE = "a[href], button:not([disabled], [tabindex]), input, select, [tabindex='0']";
/** Less than this left to scroll is only the body's padding. */
const MARGIN_PX = 12;

export class Sheets {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {{kind: string, element: HTMLElement, opener: Element | null} | null} */
    this.current = null;
    /** @type {ResizeObserver | null} */
    this.sizes = null;
    addEventListener("resize", () => this.fit());
  }

  /**
   * Opens a sheet in place of any other.
   * @param {string} kind Also its CSS class.
   * @param {string} title
   * @param {...(Child | Child[])} children A `footer` among them stays in sight.
   */
  open(kind, title, ...children) {
    const opener = this.current?.opener ?? document.activeElement;
    this.current?.element.remove();
    const close = el(
      "button",
      {
        class: "round",
        "data-action": "close",
        "aria-label": t("close"),
        onclick: () => this.close(),
      },
      icon("close"),
    );
    const parts = children.flat();
    const footer = parts.find((part) => part instanceof Element && part.matches("footer"));
    const body = el(
      "div",
      { class: "sheet-body", tabindex: 0 },
      parts.filter((part) => part !== footer),
    );
    const sheet = el(
      "section",
      {
        class: `sheet ${kind}`,
        role: "dialog",
        "aria-modal": "true",
        "aria-label": title,
        tabindex: -1,
      },
      el("header", {}, el("h2", {}, title), close),
      body,
      this.moreBelow(body),
      footer,
    );
    /** @type {HTMLElement} */
    const element = el(
      "div",
      {
        class: "veil",
        onclick: (event) => event.target === element && this.close(),
        onkeydown: (event) => this.keepFocus(event, sheet),
      },
      sheet,
    );
    this.current = { kind, element, opener };
    this.root.append(element);
    this.fit();
    // Names take another size once their font has arrived.
    document.fonts.ready.then(() => this.fit());
    (sheet.querySelector("input") ?? sheet).focus({ preventScroll: true });
    return sheet;
  }

  /** Call it when the open sheet changes its width. */
  fit() {
    if (this.current) fitNames(this.current.element);
  }

  /**
   * Phones draw no scroll bar, so a sheet says when it goes on below. Keys scroll the body itself.
   * @param {HTMLElement} body
   */
  moreBelow(body) {
    const onclick = () => body.scrollBy({ top: body.clientHeight * 0.75 });
    const button = el(
      "button",
      { "data-action": "more", tabindex: -1, onclick },
      t("more_below"),
      icon("fold"),
    );
    const element = el("div", { class: "more-below", hidden: true }, button);
    const update = () =>
      set(element, "hidden", body.scrollHeight - body.scrollTop - body.clientHeight < MARGIN_PX);
    body.addEventListener("scroll", update, { passive: true });
    this.sizes?.disconnect();
    this.sizes = new ResizeObserver(update);
    for (const part of [body, ...body.children]) this.sizes.observe(part);
    return element;
  }

  /** @param {...string} kinds Close it only if it is one of these; any, if none is given. */
  close(...kinds) {
    if (!this.current || (kinds.length && !kinds.includes(this.current.kind))) return;
    const { element, opener } = this.current;
    this.current = null;
    this.sizes?.disconnect();
    element.remove();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {HTMLElement} sheet
   */
  keepFocus(event, sheet) {
    if (event.key === "Escape") this.close();
    if (event.key !== "Tab") return;
    const stops = /** @type {HTMLElement[]} */ ([...sheet.querySelectorAll(FOCUSABLE)]);
    if (event.shiftKey) stops.reverse();
    if (event.target === stops[stops.length - 1] || event.target === sheet) {
      event.preventDefault();
      stops[0]?.focus();
    }
  }
}
