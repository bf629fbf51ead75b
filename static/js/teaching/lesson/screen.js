// The table as a lesson shows it: only the move being taught goes through.

import { el } from "../../dom.js";
import { scoreSheet } from "../../table/score.js";
import { Table } from "../../table/table.js";
import { t } from "../../texts.js";
import { zoneOf } from "../about.js";
import { showReason, tappedThing } from "../reasons.js";

/** @import { Layout, Option, TableEvent, View } from "../../table/types.js" */
/** @import { Moment } from "./types.js" */

export class LessonTable extends Table {
  /**
   * @param {HTMLElement} root
   * @param {{played: () => void, drawn: () => void}} lesson
   */
  constructor(root, { played, drawn }) {
    super(root, {
      move: played,
      back: () => {
        this.answered = null;
        this.redirect(this.buttons.element);
      },
      drawn,
      unusable: (target) => this.refuse(target),
    });
    /** @type {Moment | null} The sentence on show, or none while the table is moving. */
    this.moment = null;
    // A stray tap beside a score sheet must not take away what the sentence is about.
    const keepSheet = (/** @type {Event} */ click) => {
      const isBeside = click.target === this.sheets.current?.element;
      if (isBeside && this.moment?.point === "sheet") click.stopPropagation();
    };
    root.addEventListener("click", keepSheet, true);
  }

  /** The taps that the move being taught still needs. */
  get tapsLeft() {
    const made = this.open?.taps ?? [];
    const wanted = this.moment?.taps ?? [];
    return this.taught?.any_order
      ? wanted.filter((id) => !made.includes(id))
      : wanted.slice(made.length);
  }

  get taught() {
    return this.open?.prompt.options.find(({ id }) => id === this.moment?.option);
  }

  /** The one thing to tap next, if the learner has a move to make. */
  get nextTap() {
    const { taught, sheets, main } = this;
    if (!taught) return null;
    if (sheets.current?.kind === "write-sheet")
      return sheets.current.element.querySelector("form button:not([type='button'])");
    const [id] = this.tapsLeft;
    const button = `[data-option="${CSS.escape(taught.id)}"]`;
    const found = main.querySelector(id ? `[data-tap="${CSS.escape(id)}"]` : button);
    // The learner may have closed the tray that it is in, or opened one over it.
    const tray = this.scene?.tray;
    if (!found || !tray) return tray?.opener || null;
    const isUnder = !tray.element.contains(found) && isOver(tray.element, found);
    return isUnder ? tray.element.querySelector("[data-action='fold']") : found;
  }

  /** What the sentence is about. A card that is not drawn is shown by its zone. */
  get subject() {
    const [point, stage] = [this.moment?.point, this.scene?.stage];
    if (!point || !stage) return null;
    if (point === "prompt") return this.line.element;
    if (point === "sheet") return this.root.querySelector(".sheet:is(.report, .result)");
    const holder = stage.view.pieces[point]?.at ?? zoneOf(stage, point) ?? "";
    return stage.find(point) ?? stage.find(holder) ?? null;
  }

  /**
   * @override
   * @param {string} id
   */
  tap(id) {
    const { open, tapsLeft } = this;
    const isWanted = this.taught?.any_order ? tapsLeft.includes(id) : tapsLeft[0] === id;
    // A thing that is not lit may be one to put back.
    if (!open?.lit.has(id)) return Boolean(open?.taps.includes(id)) && super.tap(id);
    if (isWanted) return super.tap(id);
    this.redirect(this.scene?.stage.find(id) ?? null);
    return true;
  }

  /**
   * @override
   * @param {Option} option
   */
  settle(option) {
    if (option.id === this.moment?.option) super.settle(option);
    else this.redirect(this.buttons.element);
  }

  /**
   * @override
   * @param {Option} option
   */
  choose(option) {
    if (option.id !== this.moment?.option) return this.redirect(this.buttons.element);
    super.choose(option);
    this.fillForm();
    this.actions.drawn?.();
  }

  /** A lesson is taken by taps alone, so a form comes filled in. */
  fillForm() {
    const fields = this.open?.prompt.text?.fields ?? [];
    const used = new Set();
    this.root.querySelectorAll("form.write input").forEach((input, index) => {
      if (!(input instanceof HTMLInputElement)) return;
      const sample = fields[index]?.samples.find((key) => !used.has(key));
      used.add(sample);
      input.value ||= sample ? t(sample) : t("lesson_sample", { n: index + 1 });
      input.blur();
    });
  }

  /** Answers a tap that the rules allow, but that is not the lesson's. @param {Element | null} at */
  redirect(at) {
    const { moment } = this;
    const general = t(moment?.option ? "lesson_not_this" : "lesson_just_look");
    if (moment) this.help.say(at, [moment.wrong || general]);
  }

  /** Answers a tap that the rules do not allow. @param {Element} target */
  refuse(target) {
    const thing = tappedThing(target);
    if (!thing) return;
    const reason = this.moment?.why[this.open?.taps.length ?? 0]?.[thing.id];
    if (reason?.key === "why_usable") this.redirect(thing.element);
    else if (reason && (this.taught || thing.element.closest(".hand")))
      showReason(this, thing.element, reason);
    else if (!this.help.explain(target)) this.redirect(thing.element);
  }

  /** @param {TableEvent | null} report A round's score, or none for the match's result. */
  openScore(report) {
    const stage = this.scene?.stage;
    if (!report) this.openResult();
    else if (stage)
      this.sheets.open("report", stage.say(report.text), scoreSheet(stage, report.sheet));
    // The sentences are about the lines of the score, so those must show on a low screen too.
    const result = this.root.querySelector(".result .score-sheet")?.closest(".result");
    result?.setAttribute("data-long", "");
    this.sheets.fit();
  }

  /**
   * The result waits until the lesson calls for it.
   * @override
   * @param {View} view
   * @param {Layout} layout
   * @param {string} key
   */
  build(view, layout, key) {
    super.build(view, layout, key);
    this.announced = view.result;
  }

  /** @override */
  whatNext() {
    return el("footer", { hidden: true });
  }
}

/**
 * Whether one element lies on the middle of another.
 * @param {Element} cover
 * @param {Element} element
 */
function isOver(cover, element) {
  const { left, right, top, bottom } = cover.getBoundingClientRect();
  const box = element.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return left < x && x < right && top < y && y < bottom;
}
