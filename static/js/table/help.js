// Pressing a card explains what it does in this game.

import { art } from "../art.js";
import { config } from "../config.js";
import { el, fill } from "../dom.js";
import { hasText, t } from "../texts.js";

const PRESS_MS = 450;
const SHOWN_MS = 7000;

export class Help {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.element = el("div", { class: "help", role: "status" });
    this.pressing = 0;
    this.hiding = 0;
    let explained = false;
    root.addEventListener("pointerdown", (event) => {
      this.hide();
      explained = false;
      this.pressing = setTimeout(() => (explained = this.explain(event.target)), PRESS_MS);
    });
    for (const type of ["pointerup", "pointercancel"]) {
      root.addEventListener(type, () => clearTimeout(this.pressing));
    }
    root.addEventListener("contextmenu", (event) => {
      if (this.explain(event.target)) event.preventDefault();
    });
    root.addEventListener("keydown", (event) => {
      explained = false;
      if (event.key === "?") this.explain(event.target);
      else this.hide();
    });
    // The end of a long press must not play the card.
    root.addEventListener("click", (event) => explained && event.stopPropagation(), true);
  }

  /**
   * @param {EventTarget | null} target
   * @returns {boolean} Whether there was anything to say of it.
   */
  explain(target) {
    const thing = target instanceof Element ? target.closest("[data-face], .piece") : null;
    if (!(thing instanceof HTMLElement)) return false;
    const { face, name } = thing.dataset;
    if (!face && (!name || thing.querySelector(".target"))) return false;
    const key = face && [`help_${face}`, `help_${config.kinds[face]}`].find(hasText);
    fill(this.element, face && art(face), el("p", {}, el("b", {}, name), key && t(key)));
    clearTimeout(this.hiding);
    this.hiding = setTimeout(() => this.hide(), SHOWN_MS);
    return true;
  }

  hide() {
    fill(this.element);
  }
}
