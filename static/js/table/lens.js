// Pan and zoom, for a board that grows. Panning by finger is the browser's own scrolling.

import { icon } from "../art.js";
import { el } from "../dom.js";
import { t } from "../texts.js";

const SMALLEST_TO_TAP = 40;
const LARGEST = 96;
const STEP = 1.25;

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
    /** @type {HTMLElement | undefined} */
    this.followed = undefined;
    viewport.tabIndex = 0;
    const button = (/** @type {"plus" | "minus"} */ name, /** @type {number} */ factor) =>
      el(
        "button",
        { class: "round", "aria-label": t(`zoom_${name}`), onclick: () => this.zoom(factor) },
        icon(name),
      );
    board.append(el("div", { class: "lens" }, button("minus", 1 / STEP), button("plus", STEP)));
    viewport.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && event.buttons)
        viewport.scrollBy(-event.movementX, -event.movementY);
    });
    viewport.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 200));
    });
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

  /** @param {number} factor */
  zoom(factor) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.viewport;
    const before = this.current;
    this.chosen = Math.min(
      Math.max(before * factor, Math.min(this.fitting, SMALLEST_TO_TAP)),
      LARGEST,
    );
    this.resize();
    const grown = this.current / before;
    this.viewport.scrollTo(
      (scrollLeft + clientWidth / 2) * grown - clientWidth / 2,
      (scrollTop + clientHeight / 2) * grown - clientHeight / 2,
    );
  }

  /** Brings a lit place into sight, when the lit places change. @param {HTMLElement[]} lit */
  follow(lit) {
    const middle = lit[Math.floor(lit.length / 2)];
    if (middle && middle !== this.followed) {
      requestAnimationFrame(() => middle.scrollIntoView({ block: "nearest", inline: "nearest" }));
    }
    this.followed = middle;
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
