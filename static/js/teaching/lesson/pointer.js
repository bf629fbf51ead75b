// A ring round one thing on the table, with an arrow. It lies over the page and takes no taps.

import { icon } from "../../art.js";
import { el, set } from "../../dom.js";

/** An arrow needs this much room above its ring. */
const ARROW_PX = 36;
const SCROLLING = ".tray, .grows, .sheet-body";

export class Pointer {
  /** @param {"tap" | "look"} kind */
  constructor(kind) {
    const arrow = el("span", { class: "arrow" }, icon("arrow"));
    this.element = el("div", { class: "pointer", "data-kind": kind, hidden: true }, arrow);
    /** @type {Element | null} */
    this.target = null;
  }

  /**
   * Call it again whenever the target may have moved.
   * @param {Element | null} target
   * @param {DOMRect} room What is in sight. A hand of cards runs off the screen.
   */
  ring(target, room) {
    if (target !== this.target && target?.closest(SCROLLING))
      target.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.target = target;
    const box = target && extentOf(target);
    set(this.element, "hidden", !box);
    if (!box) return;
    const [left, top] = [Math.max(box.left, room.left), Math.max(box.top, room.top)];
    const width = Math.min(box.right, room.right) - left;
    const height = Math.min(box.bottom, room.bottom) - top;
    for (const [name, value] of Object.entries({ left, top, width, height }))
      set(this.element, `--${name}`, `${Math.round(value)}px`);
    // Above a card in the hand, the arrow would hide the prompt.
    const side = target.closest(".hand") ? "inside" : top - room.top < ARROW_PX ? "below" : "above";
    set(this.element, "data-arrow", target.matches(".sheet, .hand") ? "none" : side);
  }
}

/**
 * An element's box, with the cards and pieces that stick out of it.
 * @param {Element} element
 */
function extentOf(element) {
  const parts = element.matches(".zone, .spot, .seat, .hand")
    ? [...element.querySelectorAll(".card, .piece, .caption")]
    : [];
  // A hand is as wide as the table, however few cards it holds.
  const boxes = (element.matches(".hand") && parts.length ? parts : [element, ...parts])
    .map((part) => part.getBoundingClientRect())
    .filter(({ width, height }) => width && height);
  if (!boxes.length) return null;
  return {
    left: Math.min(...boxes.map((box) => box.left)),
    top: Math.min(...boxes.map((box) => box.top)),
    right: Math.max(...boxes.map((box) => box.right)),
    bottom: Math.max(...boxes.map((box) => box.bottom)),
  };
}
