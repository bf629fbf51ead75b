// A panel over the table: the rules, the menu, a form, a score.

import { icon } from "../art.js";
import { el } from "../dom.js";
import { t } from "../texts.js";

/** @import { Child } from "../dom.js" */

const FOCUSABLE = "a[href], button:not([disabled]), input, select, [tabindex='0']";

export class Sheets {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {{kind: string, element: HTMLElement, opener: Element | null} | null} */
    this.current = null;
  }

  /**
   * Opens a sheet in place of any other.
   * @param {string} kind Also its CSS class.
   * @param {string} title
   * @param {...(Child | Child[])} children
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
      el("div", { class: "sheet-body", tabindex: 0 }, ...children),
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
    (sheet.querySelector("input") ?? sheet).focus({ preventScroll: true });
    return sheet;
  }

  /** @param {...string} kinds Close it only if it is one of these; any, if none is given. */
  close(...kinds) {
    if (!this.current || (kinds.length && !kinds.includes(this.current.kind))) return;
    const { element, opener } = this.current;
    this.current = null;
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
