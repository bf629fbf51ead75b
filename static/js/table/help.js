// Holding anything says what it is, and never uses it. The same bubble says why a tap did nothing.

import { art } from "../art.js";
import { el, set } from "../dom.js";
import { about, seenAt } from "../teaching/about.js";
import { Bubble } from "../teaching/bubble.js";
import { readAloud } from "../teaching/voice.js";

/** @import { Child } from "../dom.js" */
/** @import { Stage } from "./stage.js" */

const HOLD_MS = 550;
/** A finger that goes further than this is panning, not holding. */
const SLIP_PX = 12;
/** A slow reader's time: a bubble also goes at the next touch. */
const LEAST_SHOWN_MS = 4000;
const MS_A_LETTER = 110;

export class Help {
  /**
   * @param {HTMLElement} root
   * @param {() => Stage | undefined} stage
   */
  constructor(root, stage) {
    this.root = root;
    this.stage = stage;
    this.bubble = new Bubble(root, "help");
    this.element = this.bubble.element;
    this.hiding = 0;
    /** Whether the press that is going on has explained something. */
    this.held = false;
    this.listenForHolds();
    root.addEventListener("contextmenu", (event) => {
      if (!this.explainAt(event)) return;
      this.held = true;
      event.preventDefault();
    });
    root.addEventListener("keydown", (event) => {
      this.held = false;
      if (event.key === "?") this.explain(event.target);
      else this.hide();
    });
    root.addEventListener("click", (event) => this.intercept(event), true);
  }

  /** In the "What is this?" mode, a plain tap explains too. */
  get isAsking() {
    return this.root.hasAttribute("data-what-is-this");
  }

  set isAsking(on) {
    set(this.root, "data-what-is-this", on);
  }

  listenForHolds() {
    let [timer, x, y] = [0, 0, 0];
    this.root.addEventListener("pointerdown", (event) => {
      this.hide();
      this.held = false;
      [x, y] = [event.clientX, event.clientY];
      clearTimeout(timer);
      if (!event.isPrimary) return;
      timer = setTimeout(() => (this.held = this.explainAt(event)), HOLD_MS);
    });
    this.root.addEventListener("pointermove", ({ clientX, clientY }) => {
      if (Math.hypot(clientX - x, clientY - y) > SLIP_PX) clearTimeout(timer);
    });
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, () => clearTimeout(timer), true);
  }

  /** @param {MouseEvent} click */
  intercept(click) {
    const { held } = this;
    this.held = false;
    if (!held && !(this.isAsking && this.explainAt(click))) return;
    click.stopPropagation();
    click.preventDefault();
  }

  /** @param {MouseEvent} press */
  explainAt({ target, clientX: x, clientY: y }) {
    return target instanceof Element && this.explain(seenAt(target, { x, y }));
  }

  /**
   * @param {EventTarget | null} target
   * @returns {boolean} Whether there was anything to say of it.
   */
  explain(target) {
    const stage = this.stage();
    const thing = stage && target instanceof Element && about(stage, target);
    if (!thing) return false;
    const { element, title, lines, face } = thing;
    const words = [title && el("b", {}, title), ...lines.map((line) => el("span", {}, line))];
    this.show(element, [face && art(face), el("p", {}, words)], [title, ...lines].join("\n"));
    return true;
  }

  /**
   * @param {Element | null} subject
   * @param {Child[]} words
   */
  say(subject, words) {
    const sentence = el("p", {}, words);
    this.show(subject, [sentence], sentence.textContent ?? "");
  }

  /**
   * @param {Element | null} subject
   * @param {Child[]} parts
   * @param {string} spoken
   */
  show(subject, parts, spoken) {
    this.bubble.show(subject, parts);
    readAloud(spoken);
    clearTimeout(this.hiding);
    this.hiding = setTimeout(() => this.hide(), LEAST_SHOWN_MS + spoken.length * MS_A_LETTER);
  }

  hide() {
    this.bubble.hide();
  }
}
