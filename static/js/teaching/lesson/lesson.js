// The page of a lesson. Its address names the step on show, so a reload keeps one's place.

import { icon } from "../../art.js";
import { config } from "../../config.js";
import { el, set } from "../../dom.js";
import { markLearned } from "../../preferences.js";
import { t } from "../../texts.js";
import { readAloud } from "../voice.js";
import { closingScreen } from "./closing.js";
import { Coach } from "./coach.js";
import { Course } from "./course.js";
import { watchOrigin, wayBack } from "./origin.js";
import { Pointer } from "./pointer.js";
import { LessonTable } from "./screen.js";
import { lesson } from "./types.js";

/** @import { Moment } from "./types.js" */

/** Cards lift, boards pan and sheets close without a drawing, so the pointers keep looking. */
const FOLLOW_MS = 150;

const root = /** @type {HTMLElement} */ (document.getElementById("match"));
const table = new LessonTable(root, { played: () => course.advance(), drawn: point });
/** @type {Course} */
const course = new Course(table, showStep);
const coach = new Coach({
  next: () => course.advance(),
  previous: () => course.seek(course.index - 1),
});
const pointers = { look: new Pointer("look"), tap: new Pointer("tap") };
/** @type {HTMLElement | null} */
let closing = null;

const barButton = (/** @type {string} */ action) => ({
  class: "round",
  "data-action": action,
  "aria-label": t(`lesson_${action}`),
  title: t(`lesson_${action}`),
});
const leave = el("a", { ...barButton("leave"), href: wayBack }, icon("close"));
const restart = el("button", { ...barButton("restart"), onclick: () => course.seek(0) });
restart.append(icon("restart"));
root.querySelector(".bar h1")?.before(leave, restart);
root.append(pointers.look.element, pointers.tap.element);
document.body.append(coach.element);

course.seek(Math.trunc(Number(location.hash.slice(1))) || 0);
setInterval(point, FOLLOW_MS);
watchOrigin(document.body);

/** @param {Moment | null} step */
function showStep(step) {
  coach.show(step, course.index, course.steps.length - 1);
  if (step) history.replaceState(null, "", `#${course.index}`);
  closing?.remove();
  closing = step && course.isOver ? closingScreen(() => course.seek(0)) : null;
  set(document.body, "data-done", Boolean(closing));
  if (closing) {
    markLearned(config.game.id, lesson.topic);
    document.body.append(closing);
    closing.focus();
    readAloud(closing.getAttribute("aria-label") ?? "");
  }
  point();
}

function point() {
  const { nextTap, subject, sheets } = table;
  const next = nextTap ?? coach.nextButton;
  const marked = document.querySelector("[data-lesson='next']");
  if (marked !== next) marked?.removeAttribute("data-lesson");
  if (marked !== next) next?.setAttribute("data-lesson", "next");
  const room = root.getBoundingClientRect();
  const inSight = (/** @type {Element | null} */ element) =>
    !sheets.current || sheets.current.element.contains(element) ? element : null;
  const isSame = subject && (nextTap === subject || nextTap?.parentElement === subject);
  pointers.tap.ring(inSight(nextTap), room);
  pointers.look.ring(isSame ? null : inSight(subject), room);
  set(pointers.look.element, "data-aside", Boolean(nextTap));
}
