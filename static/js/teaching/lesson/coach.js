// The strip under the table: the sentence, how far the lesson has got, and the way on and back.

import { icon } from "../../art.js";
import { el, fill, set } from "../../dom.js";
import { t } from "../../texts.js";
import { readAloud, speakerButton } from "../voice.js";

/** @import { Moment } from "./types.js" */

/** In letters: a longer one is set smaller. */
const LONG_SENTENCE = 125;

export class Coach {
  /** @param {{next: () => void, previous: () => void}} actions */
  constructor({ next, previous }) {
    this.onNext = next;
    this.sentence = el("p", { "aria-live": "polite" });
    this.progress = el("progress", { "aria-label": t("lesson_progress") });
    const named = { "data-action": "previous", "aria-label": t("lesson_previous") };
    this.previous = el("button", { class: "previous", onclick: previous, ...named }, icon("back"));
    this.onward = el("div", { class: "onward" });
    const speaker = speakerButton(() => this.sentence.textContent ?? "");
    this.element = el(
      "section",
      { class: "notes coach", "aria-label": t("lesson") },
      this.progress,
      this.sentence,
      el("div", { class: "controls" }, this.previous, speaker),
      this.onward,
    );
  }

  get nextButton() {
    return this.onward.querySelector("button");
  }

  /**
   * @param {Moment | null} moment None while the table is moving.
   * @param {number} index
   * @param {number} last
   */
  show(moment, index, last) {
    Object.assign(this.progress, { max: last, value: index });
    this.previous.disabled = index === 0;
    set(this.sentence, "data-lesson", Boolean(moment?.text) && "text");
    set(this.element, "data-step", moment && index);
    set(this.sentence, "data-long", (moment?.text.length ?? 0) > LONG_SENTENCE);
    fill(this.sentence, moment ? moment.text : t("lesson_watch"));
    if (moment?.text && !moment.option) {
      const named = { class: "btn gold", "data-action": "next", onclick: this.onNext };
      const next = el("button", named, t("lesson_next"), icon("forward"));
      fill(this.onward, next);
      if (document.activeElement === document.body) next.focus({ preventScroll: true });
    } else fill(this.onward, Boolean(moment?.option) && el("b", {}, t("lesson_your_move")));
    readAloud(moment?.text ?? "");
  }
}
