// A few words over the table: near what they are about, and clear of whatever is needed to play.

import { el, fill, set } from "../dom.js";
import { costOfCovering, overlap } from "../table/covering.js";
import { capitalised } from "../texts.js";

/** @import { Child } from "../dom.js" */

/** How bad it is to cover a pixel of each. */
const WORTH = new Map([
  [".prompt, [data-lesson='next'], .bulb, .pointer .arrow", 400],
  [".lit, .actions > *, .bar button, .log summary", 40],
  [".hand, .log, .seat.me", 6],
  [".centre [data-face]", 10],
  [".centre :is(.card, .piece, .caption), .pointer", 2],
]);
const WORTH_OF_SUBJECT = 400;
/** Being a pixel further from the subject costs this much, on the same scale. */
const COST_OF_DISTANCE = 80;
const MARGIN_PX = 8;
const STEP_PX = 6;

export class Bubble {
  /**
   * @param {HTMLElement} root The table, which it stays within.
   * @param {string} kind Its CSS class.
   */
  constructor(root, kind) {
    this.root = root;
    this.element = el("div", { class: `bubble ${kind}`, role: "status" });
    /** @type {Element | null} */
    this.subject = null;
    addEventListener("resize", () => this.place());
  }

  get isShown() {
    return this.element.hasChildNodes();
  }

  /**
   * @param {Element | null} subject
   * @param {...(Child | Child[])} children
   */
  show(subject, ...children) {
    this.subject = subject;
    fill(this.element, ...children);
    const sentence = this.element.querySelector("p");
    const start = sentence && document.createTreeWalker(sentence, NodeFilter.SHOW_TEXT).nextNode();
    if (start) start.textContent = capitalised(start.textContent ?? "");
    this.place();
  }

  hide() {
    if (this.isShown) fill(this.element);
  }

  place() {
    if (!this.isShown) return;
    const room = this.root.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = this.element;
    const subject = this.subject?.isConnected ? this.subject.getBoundingClientRect() : null;
    const costOf = costOfCovering(this.root, WORTH, MARGIN_PX);
    const [aimX, aimY] = middleOf(subject ?? room);
    const [leftmost, rightmost] = [room.left + MARGIN_PX, room.right - MARGIN_PX - width];
    let best = { x: leftmost, y: room.top, cost: Infinity };
    for (const x of [
      Math.max(leftmost, Math.min(aimX - width / 2, rightmost)),
      leftmost,
      rightmost,
    ])
      for (let y = room.top + MARGIN_PX; y + height < room.bottom; y += STEP_PX) {
        const box = new DOMRect(x, y, width, height);
        const distance = Math.hypot(x + width / 2 - aimX, y + height / 2 - aimY);
        const covered =
          costOf(box) + (subject ? overlap(box, subject, MARGIN_PX) * WORTH_OF_SUBJECT : 0);
        const cost = covered + distance * COST_OF_DISTANCE;
        if (cost < best.cost) best = { x, y, cost };
      }
    set(this.element, "--at-x", `${Math.round(best.x - room.left)}px`);
    set(this.element, "--at-y", `${Math.round(best.y - room.top)}px`);
  }
}

/**
 * @param {DOMRect} box
 * @returns {[number, number]}
 */
function middleOf(box) {
  return [box.x + box.width / 2, box.y + box.height / 2];
}
