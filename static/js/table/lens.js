// Pan and zoom, for a board that grows. Panning by finger is the browser's own scrolling.

import { icon } from "../art.js";
import { el } from "../dom.js";
import { t } from "../texts.js";

const SMALLEST_TO_TAP = 40;
const LARGEST = 96;
const STEP = 1.25;
/** How far the mouse may slip during a click, in pixels. */
const SLIP = 6;
/** The pixels left between a revealed place and the edge. */
const MARGIN = 4;

export class Lens {
  /**
   * @param {HTMLElement} board
   * @param {HTMLElement} viewport
   * @param {() => void} resize Asks the board to size its cells again.
   */
  constructor(board, viewport, resize) {
    this.viewport = viewport;
    this.resize = resize;
    /** @type {number | null} The cell size that the player chose. */
    this.chosen = null;
    this.current = SMALLEST_TO_TAP;
    this.fitting = SMALLEST_TO_TAP;
    /** @type {HTMLElement[]} */
    this.followed = [];
    viewport.tabIndex = 0;
    const button = (/** @type {"plus" | "minus"} */ name, /** @type {number} */ factor) =>
      el(
        "button",
        { class: "round", "aria-label": t(`zoom_${name}`), onclick: () => this.zoom(factor) },
        icon(name),
      );
    board.append(el("div", { class: "lens" }, button("minus", 1 / STEP), button("plus", STEP)));
    viewport.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 200));
    });
    this.listenForDrag();
    this.listenForPinch();
  }

  /**
   * The cell size to draw at: all of the board, for as long as that can be tapped.
   * @param {number} fitting
   */
  cell(fitting) {
    this.fitting = fitting;
    this.current = this.chosen ?? Math.min(Math.max(fitting, SMALLEST_TO_TAP), LARGEST * 0.8);
    return this.current;
  }

  /** Zooms about the middle of what is in sight. @param {number} factor */
  zoom(factor) {
    const { viewport } = this;
    const { clientWidth, clientHeight } = viewport;
    const across = (viewport.scrollLeft + clientWidth / 2) / viewport.scrollWidth;
    const down = (viewport.scrollTop + clientHeight / 2) / viewport.scrollHeight;
    const smallest = Math.min(this.fitting, SMALLEST_TO_TAP);
    this.chosen = Math.min(Math.max(this.current * factor, smallest), LARGEST);
    this.resize();
    viewport.scrollTo(
      across * viewport.scrollWidth - clientWidth / 2,
      down * viewport.scrollHeight - clientHeight / 2,
    );
  }

  /** Keeps the view where it is while the board gains rows or columns. @param {() => void} grow */
  holdStill(grow) {
    const [landmark] = this.followed;
    const before = landmark?.getBoundingClientRect();
    grow();
    const after = landmark?.getBoundingClientRect();
    if (before && after) this.viewport.scrollBy(after.left - before.left, after.top - before.top);
  }

  /** Brings places into sight, once: after that the player may pan away. @param {HTMLElement[]} places */
  follow(places) {
    if (places.length === this.followed.length && places.every((it, i) => it === this.followed[i]))
      return;
    this.followed = places;
    this.reveal();
  }

  /** Pans just enough to show the followed places, or as many of them as fit together. */
  reveal() {
    const { viewport } = this;
    const view = viewport.getBoundingClientRect();
    const boxes = this.followed.map((place) => place.getBoundingClientRect());
    const pans = (/** @type {"left" | "top"} */ near, /** @type {"right" | "bottom"} */ far) => [
      0,
      ...boxes.flatMap((box) => [box[near] - view[near] - MARGIN, box[far] - view[far] + MARGIN]),
    ];
    let best = { x: 0, y: 0, shown: 0 };
    const downs = new Set(pans("top", "bottom"));
    for (const x of new Set(pans("left", "right"))) {
      const column = boxes.filter(
        (box) => box.left - x >= view.left && box.right - x <= view.right,
      );
      for (const y of downs) {
        const shown = column.filter(
          (box) => box.top - y >= view.top && box.bottom - y <= view.bottom,
        ).length;
        const nearer = Math.hypot(x, y) < Math.hypot(best.x, best.y);
        if (shown > best.shown || (shown === best.shown && nearer)) best = { x, y, shown };
      }
    }
    viewport.scrollBy(best.x, best.y);
  }

  listenForDrag() {
    const { viewport } = this;
    let dragged = 0;
    viewport.addEventListener("pointerdown", () => (dragged = 0));
    viewport.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "mouse" || !event.buttons) return;
      dragged += Math.hypot(event.movementX, event.movementY);
      viewport.scrollBy(-event.movementX, -event.movementY);
    });
    // The board moves with the mouse, so a drag ends on the place where it began: no tap.
    viewport.addEventListener("click", (event) => {
      if (dragged > SLIP) event.stopPropagation();
      dragged = 0;
    });
  }

  listenForPinch() {
    let spread = 0;
    const pinch = (/** @type {TouchEvent} */ event) => {
      const [one, other] = Array.from(event.touches);
      const now =
        one && other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
      if (now && spread) this.zoom(now / spread);
      spread = now;
    };
    for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend"])) {
      this.viewport.addEventListener(type, pinch, { passive: true });
    }
  }
}
