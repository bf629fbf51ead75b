// The buttons of the options that need one, and of taking a tap or a move back.

import { art, icon } from "../art.js";
import { el, fill, set } from "../dom.js";
import { t } from "../texts.js";
import { classes } from "./stage.js";

/** @import { Choice } from "./choice.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Option } from "./types.js" */

/** Beside the player's seat, or on a line apart; as they are, or tight. The first that fits wins. */
const FITS = ["", "tight", "apart", "apart tight", "apart tight rows"];

export class Buttons {
  /** @param {{press: (option: Option) => void, cancel: () => void, back: () => void}} actions */
  constructor(actions) {
    this.actions = actions;
    this.element = el("div", { class: "actions" });
    this.drawnFor = "";
    this.placed = true;
    addEventListener("resize", () => {
      this.placed = false;
      this.place();
    });
  }

  /**
   * @param {Stage} stage
   * @param {Choice | null} choice
   * @param {HTMLElement | false} [extra] A button of the page's own.
   */
  draw(stage, choice, extra) {
    const key = [choice?.prompt.id, choice?.taps, choice?.armed?.id, Boolean(extra)].join(" ");
    if (key === this.drawnFor) return;
    this.drawnFor = key;
    const undo = choice?.taps.length || choice?.armed ? "cancel" : choice?.prompt.back && "back";
    const hadFocus = this.element.contains(document.activeElement);
    fill(
      this.element,
      undo &&
        el(
          "button",
          {
            class: "round undo",
            "data-action": undo,
            "aria-label": t(`take_${undo}`),
            onclick: this.actions[undo],
          },
          icon("undo"),
        ),
      choice?.complete.map((option) => this.button(stage, option, option === choice.armed)),
      extra,
    );
    const armed = this.element.querySelector("[aria-pressed]");
    if (hadFocus && armed instanceof HTMLElement) armed.focus();
    this.placed = false;
  }

  place() {
    const { element } = this;
    if (this.placed) return;
    this.placed = true;
    for (const fit of FITS) {
      set(element, "data-fit", fit);
      if (!element.firstChild || this.fits()) return;
    }
  }

  fits() {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = this.element;
    const left = this.element.firstElementChild?.getBoundingClientRect().left ?? 0;
    // What overflows to the left of a centred line does not count as scrolling.
    const startsInside = left >= this.element.getBoundingClientRect().left - 1;
    return startsInside && scrollWidth <= clientWidth + 1 && scrollHeight <= clientHeight + 1;
  }

  /**
   * @param {Stage} stage
   * @param {Option} option
   * @param {boolean} isArmed Whether it waits for its second tap.
   */
  button(stage, option, isArmed) {
    const isOnTable = isArmed && option.taps.length > 0;
    const label = isOnTable ? t("confirm_move") : stage.say({ ...option.args, key: option.label });
    return el(
      "button",
      {
        class: classes("btn gold", option.style),
        "data-option": option.id,
        "aria-label": label,
        "aria-pressed": isArmed && !isOnTable && "true",
        onclick: () => this.actions.press(option),
      },
      option.art?.split(" ").map((symbol) => art(symbol)),
      el("span", { class: "words" }, label),
    );
  }
}
