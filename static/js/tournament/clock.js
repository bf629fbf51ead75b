// What is left of a round's time.

import { el, set } from "../dom.js";
import { t } from "../texts.js";

const TICK_MS = 250;
const HOUR = 3600;
const DAY = 24 * HOUR;

export class RoundClock {
  /** @param {string} [look] */
  constructor(look = "round-clock") {
    this.element = el("b", { class: look, role: "timer", hidden: true });
    this.ticking = 0;
  }

  /**
   * @param {number | null} left In milliseconds, or null for no clock.
   * @param {boolean} [stopped]
   */
  show(left, stopped = false) {
    clearInterval(this.ticking);
    this.element.hidden = left === null;
    if (left === null) return;
    const end = Date.now() + left;
    this.draw(left);
    if (!stopped) this.ticking = setInterval(() => this.draw(end - Date.now()), TICK_MS);
  }

  /** @param {number} left */
  draw(left) {
    const seconds = Math.max(0, Math.ceil(left / 1000));
    const time = timeOf(seconds);
    if (this.element.textContent === time) return;
    this.element.textContent = time;
    set(this.element, "aria-label", t("round_time_left", { time }));
    set(this.element, "data-ending", seconds < 60);
  }
}

/** @param {number} seconds */
function timeOf(seconds) {
  if (seconds >= 2 * DAY) return t("round_days", { n: Math.round(seconds / DAY) });
  if (seconds >= 2 * HOUR) return t("round_hours", { n: Math.round(seconds / HOUR) });
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
