// A ring round one thing on the table, with an arrow. It lies over the page and takes no taps.

import { icon } from "../../art.js";
import { el, set } from "../../dom.js";
import { cheapest, costOfCovering, overlap } from "../../table/covering.js";

/** The room that an arrow takes beside its ring. */
const ARROW_PX = 36;
/** How bad it is for the arrow to cover a pixel of each. */
const WORTH = new Map([
  [".prompt, .bar button, .actions > *", 8],
  [".piece, .caption, .name, .bar h1", 3],
  ["[data-face]", 1],
]);
const WORTH_OFF_SCREEN = 50;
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
    const side = target.closest(".hand")
      ? "inside"
      : sideOf(new DOMRect(left, top, width, height), room);
    set(this.element, "data-arrow", target.matches(".sheet, .hand") ? "none" : side);
  }
}

/**
 * The side of a ring on which its arrow hides least.
 * @param {DOMRect} ring
 * @param {DOMRect} room
 */
function sideOf(ring, room) {
  const [x, y] = [ring.x + (ring.width - ARROW_PX) / 2, ring.y + (ring.height - ARROW_PX) / 2];
  const spots = [
    { side: "above", x, y: ring.top - ARROW_PX },
    { side: "below", x, y: ring.bottom },
    { side: "left", x: ring.left - ARROW_PX, y },
    { side: "right", x: ring.right, y },
  ];
  const costOf = costOfCovering(document.body, WORTH);
  return cheapest(spots, (spot) => {
    const box = new DOMRect(spot.x, spot.y, ARROW_PX, ARROW_PX);
    return costOf(box) + Math.round(ARROW_PX ** 2 - overlap(box, room)) * WORTH_OFF_SCREEN;
  }).side;
}

/**
 * An element's box, with the cards and pieces that stick out of it.
 * @param {Element} element
 */
function extentOf(element) {
  const parts = element.matches(".zone, .spot, .seat, .hand, .place, .card, .piece")
    ? [...element.querySelectorAll(".card, .face, .piece, .body > *, .caption")]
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
