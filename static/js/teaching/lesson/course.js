// Takes the table through a lesson: the frames that lead to a sentence, and then the sentence.

import { applyPatch } from "../../patch.js";
import { t } from "../../texts.js";
import { lesson } from "./types.js";

/** @import { TableEvent, View } from "../../table/types.js" */
/** @import { LessonTable } from "./screen.js" */
/** @import { Frame, Moment } from "./types.js" */

/** @typedef {Moment & {score?: TableEvent | null}} Step `score` is a report, or null for the result. */

/** Time for the learner's card to land before the next sentence. */
const SETTLE_MS = 450;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Course {
  /**
   * @param {LessonTable} table
   * @param {(step: Moment | null) => void} onStep Given null while the table is moving.
   */
  constructor(table, onStep) {
    this.table = table;
    this.onStep = onStep;
    this.steps = stepsOf(lesson.moments, lesson.closing);
    this.index = 0;
    this.scenes = 0;
    /** @type {View | null} */
    this.view = null;
    this.timer = 0;
  }

  get isOver() {
    return this.index === this.steps.length - 1;
  }

  /** Goes straight to a step, with nothing moving. @param {number} index */
  seek(index) {
    clearTimeout(this.timer);
    this.index = Math.max(0, Math.min(index, this.steps.length - 1));
    /** @type {TableEvent[]} */
    let log = [];
    for (const frame of this.steps.slice(0, this.index + 1).flatMap(({ frames }) => frames))
      log = [...(frame.view ? [] : log), ...this.apply(frame)];
    this.showWhole(log);
    this.arrive();
  }

  advance() {
    if (this.isOver || !this.table.moment) return;
    const { frames = [], point } = this.steps[++this.index] ?? {};
    this.table.moment = null;
    this.table.help.hide();
    this.table.sheets.close(...(point === "sheet" && !frames.length ? ["write-sheet"] : []));
    if (!frames.length) return this.arrive();
    this.onStep(null);
    this.play(frames);
  }

  /** @param {Frame[]} frames */
  play([frame, ...rest]) {
    const wait = calm.matches ? 0 : frame ? (frame.wait ?? 0) : SETTLE_MS;
    this.timer = setTimeout(() => {
      if (!frame) return this.arrive();
      const events = this.apply(frame);
      if (frame.view) this.showWhole([]);
      else if (this.view) {
        this.table.announced = this.view.result;
        this.table.show(this.view, { whole: false, ops: frame.ops ?? [], events });
      }
      this.play(rest);
    }, wait);
  }

  /**
   * @param {Frame} frame
   * @returns {TableEvent[]} Its events, but for score sheets: those are steps.
   */
  apply(frame) {
    // The table's view is changed in place, and a frame may be shown again.
    /** @type {Frame} */
    const { view, ops = [], events = [] } = JSON.parse(JSON.stringify(frame));
    if (view) this.view = { ...view, table: { ...lesson.table, match: String(++this.scenes) } };
    if (this.view) applyPatch(this.view, ops);
    // Nothing is timed here, so there is no call to pick a card early.
    delete this.view?.waiting?.due_next;
    return events.filter(({ type }) => type !== "report");
  }

  /** @param {TableEvent[]} events */
  showWhole(events) {
    this.table.clear();
    this.table.answered = null;
    if (this.view) this.table.show(this.view, { whole: true, ops: [], events });
  }

  arrive() {
    const step = this.steps[this.index] ?? null;
    this.table.moment = step;
    const tray = this.table.scene?.tray;
    if (tray?.browsed) {
      tray.browsed = null;
      this.table.draw();
    }
    if (step?.score !== undefined && !this.table.sheets.current) this.table.openScore(step.score);
    this.onStep(step);
  }
}

/**
 * The lesson's sentences, with one more for each score sheet that none of them points at, and a
 * last step for the closing screen.
 * @param {Moment[]} moments
 * @param {Frame[]} closing
 */
function stepsOf(moments, closing) {
  const blank = { text: "", point: null, option: null, taps: [], wrong: "", why: [] };
  const all = [...moments, { ...blank, frames: closing }];
  /** @type {Step[]} */
  const steps = [];
  /** @type {TableEvent | null | undefined} */
  let score;
  all.forEach((moment, index) => {
    /** @type {Frame[]} */
    let frames = [];
    moment.frames.forEach((frame, place) => {
      frames.push(frame);
      const brought = scoreIn(frame);
      if (brought === undefined) return;
      score = brought;
      const upcoming = [{ ...moment, frames: moment.frames.slice(place + 1) }];
      if (isPointedAt([...upcoming, ...all.slice(index + 1)])) return;
      const text = t(score ? "lesson_round_score" : "lesson_result");
      steps.push({ ...blank, frames, text, point: "sheet", score });
      frames = [];
    });
    steps.push({ ...moment, frames, score: moment.point === "sheet" ? score : undefined });
  });
  return steps;
}

/** @param {Frame} frame */
function scoreIn({ ops = [], events = [] }) {
  if (ops.some(({ path, value }) => path === "/result" && value)) return null;
  return events.find(({ type }) => type === "report");
}

/** Whether a sentence points at the score sheet before another comes. @param {Moment[]} upcoming */
function isPointedAt(upcoming) {
  for (const { frames, point } of upcoming) {
    if (frames.some((frame) => scoreIn(frame) !== undefined)) return false;
    if (point === "sheet") return true;
  }
  return false;
}
