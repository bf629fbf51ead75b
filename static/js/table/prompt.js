// The one line that says what to do or whom we wait for, and its timer.

import { el, set, svg } from "../dom.js";
import { t } from "../texts.js";

/** @import { Choice } from "./choice.js" */
/** @import { EarlyPick } from "./early.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Waiting } from "./types.js" */

const ASIDE_MS = 2200;

export class PromptLine {
  constructor() {
    this.ring = svg("circle", { class: "left", r: 8, pathLength: 1 });
    const dial = svg("svg", { viewBox: "-10 -10 20 20" }, svg("circle", { r: 8 }), this.ring);
    this.timer = el("span", { class: "timer", hidden: true, "aria-hidden": "true" }, dial);
    this.words = el("span", { role: "status" });
    this.element = el("p", { class: "prompt" }, this.timer, this.words);
    /** @type {Waiting | null} */
    this.timed = null;
    this.line = "";
    this.asideUntil = 0;
  }

  /**
   * @param {Stage} stage
   * @param {Choice | null} choice
   * @param {EarlyPick} early
   * @param {string} latest The log's last line, for a pause that has nothing to say.
   * @param {string} sent What to say of an answer that has been sent, if anything.
   */
  draw(stage, choice, early, latest, sent) {
    const { waiting } = stage.view;
    const line = sent || earlyLine(stage, choice, early) || lineFor(stage, choice) || latest;
    if (line !== this.line) this.asideUntil = 0;
    this.line = line;
    if (!this.asideUntil) this.write(line);
    set(this.element, "data-mine", Boolean(choice && (!choice.prompt.optional || choice.lit.size)));
    const timed = waiting?.closes_in && waiting.seats.length ? waiting : null;
    this.timer.hidden = !timed;
    if (timed && timed !== this.timed) {
      this.ring.animate(
        { strokeDashoffset: [0, 1] },
        { duration: timed.closes_in, fill: "forwards" },
      );
    }
    this.timed = timed;
  }

  /** Says something else for a moment. @param {string} words */
  aside(words) {
    const until = (this.asideUntil = Date.now() + ASIDE_MS);
    this.write(words);
    setTimeout(() => {
      if (this.asideUntil !== until) return;
      this.asideUntil = 0;
      this.write(this.line);
    }, ASIDE_MS);
  }

  /** @param {string} words */
  write(words) {
    if (this.words.textContent !== words) this.words.textContent = words;
    set(this.element, "data-long", words.length > 36);
  }
}

/**
 * What the player due next reads in a window, unless they have something to claim with.
 * @param {Stage} stage
 * @param {Choice | null} choice
 * @param {EarlyPick} early
 */
function earlyLine(stage, choice, early) {
  if (early.card) return t("picked_early", { card: stage.find(early.card)?.dataset.name });
  return early.window && !choice?.lit.size && !choice?.taps.length ? t("pick_early") : "";
}

/**
 * @param {Stage} stage
 * @param {Choice | null} choice
 */
function lineFor(stage, choice) {
  const { waiting, result, seat, prompt } = stage.view;
  if (result) return verdict(stage, result.winners);
  if (choice?.armed) return t("tap_again");
  if (choice?.taps.length) {
    const then = choice.candidates.find((option) => option.then)?.then;
    return stage.say(then) || t(choice.complete.length ? "confirm_choice" : "tap_next");
  }
  if (prompt) return stage.say(prompt.say);
  if (waiting?.say) return stage.say(waiting.say);
  const others = waiting?.seats.filter((other) => other !== seat) ?? [];
  if (others.length > 2) return t("waiting_for_several", { n: others.length });
  return others.length ? stage.say({ key: "waiting_for", seats: others }) : "";
}

/**
 * @param {Stage} stage
 * @param {number[]} winners
 */
export function verdict(stage, winners) {
  const { seat, table, result } = stage.view;
  const n = table.seats.length;
  if (!winners.length) return result?.cooperative ? t("all_lose", { n }) : t("nobody_wins");
  if (n > 1 && winners.length === n) return t(result?.cooperative ? "all_win" : "a_draw");
  if (seat !== null && winners.includes(seat)) return t("you_win");
  return stage.say({ key: "wins", seats: winners, n: winners.length });
}
