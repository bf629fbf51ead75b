// What is left of the time that was agreed for the match.

import { el, set } from "../dom.js";
import { t } from "../texts.js";

/** @import { Change, View } from "../table/types.js" */

const TICK_MS = 250;

export class Clock {
  constructor() {
    this.element = el("b", { class: "match-clock", role: "timer", hidden: true });
    /** Milliseconds, as they stood at `since`. */
    this.left = 0;
    /** @type {number | null} Null while the clock stands still. */
    this.since = null;
    this.ticking = 0;
  }

  /**
   * @param {View} view
   * @param {Change} change
   */
  show({ table }, { whole, ops }) {
    const isNews = whole || ops.some(({ path }) => ["/table", "/table/ends_in"].includes(path));
    const isTimed = table.ends_in !== null && table.status === "playing";
    this.left = isNews ? (table.ends_in ?? 0) : this.now();
    this.since = isTimed && table.paused === null && !table.reading.length ? Date.now() : null;
    this.element.hidden = !isTimed;
    clearInterval(this.ticking);
    if (this.since !== null) this.ticking = setInterval(() => this.draw(), TICK_MS);
    if (isTimed) this.draw();
  }

  now() {
    return Math.max(0, this.left - (this.since === null ? 0 : Date.now() - this.since));
  }

  draw() {
    const seconds = Math.ceil(this.now() / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (this.element.textContent === time) return;
    this.element.textContent = time;
    set(this.element, "aria-label", t("match_time_left", { time }));
    set(this.element, "data-ending", seconds < 60);
  }
}
