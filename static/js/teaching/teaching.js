// All that teaches during a match: the goal, tips, reasons, what just happened, and reading aloud.

import { el } from "../dom.js";
import { t } from "../texts.js";
import { goalLines, goalWords, isGoalDue, lessonLink, openGoal } from "./goal.js";
import { Readers } from "./readers.js";
import { Recap } from "./recap.js";
import { Tips } from "./tips.js";
import { hush, readAloud, speakerButton } from "./voice.js";
import { WhyNot } from "./why.js";

/** @import { Table } from "../table/table.js" */
/** @import { Change, View } from "../table/types.js" */

export class Teaching {
  /**
   * @param {Table} table
   * @param {{send: (frame: object) => boolean, read: () => void}} socket `read` says that the
   *   match need wait no longer for this device.
   */
  constructor(table, { send, read }) {
    this.table = table;
    this.read = read;
    this.tips = new Tips(table);
    this.whyNot = new WhyNot(table, send);
    this.readers = new Readers(table);
    this.recap = new Recap(speakerButton(() => this.wordsOnShow()));
    /** The prompt's line, as last read aloud. */
    this.spoken = "";
    const stop = () => (table.help.isAsking = false);
    const back = el("button", { class: "btn gold", onclick: stop }, t("what_is_this_off"));
    const asking = el("div", { class: "notes asking" }, el("p", {}, t("what_is_this_on")), back);
    table.root.after(this.recap.element, asking);
    addEventListener("keydown", ({ key }) => key === "Escape" && stop());
  }

  /**
   * Call it after the table has been shown the view.
   * @param {View} view
   * @param {Change} change
   */
  show(view, change) {
    const { table } = this;
    const stage = view.table.status !== "lobby" && table.scene?.stage;
    if (!stage) return this.clear();
    this.readers.show(view);
    this.recap.show(stage, change);
    this.whyNot.hear(change.events);
    if (view.seat === null || view.table.status !== "playing") return this.tips.putAway();
    if (!isGoalDue()) {
      // The word may have been lost with a connection, or the card read in another tab.
      if (change.whole && view.table.reading.includes(view.seat)) this.read();
      this.accompany();
    } else if (!table.sheets.current)
      openGoal(table, () => {
        this.read();
        this.accompany();
      });
  }

  /** Gives the prompt its tip, and its voice. */
  accompany() {
    const { open, line } = this.table;
    const asked =
      open && !open.prompt.optional ? `${open.prompt.id} ${line.words.textContent}` : "";
    if (asked && asked !== this.spoken) readAloud(line.words.textContent ?? "", { queued: true });
    this.spoken = asked;
    this.table.later.add(() => this.tips.follow());
  }

  drawn() {
    // A tap towards a longer move lights other things, and may change the prompt's line.
    if (this.table.open?.taps.length) queueMicrotask(() => this.accompany());
  }

  /** Call it when the player answers. @param {string} option */
  moved(option) {
    const prompt = this.table.choice?.prompt;
    const hasTaps = prompt?.options.find(({ id }) => id === option)?.taps.length;
    // Letting a window go by is no move.
    if (!prompt?.optional || hasTaps) this.recap.news.isStale = true;
    this.tips.putAway();
    this.table.help.hide();
    hush();
  }

  /** Takes every word about the match out of the page. */
  clear() {
    this.recap.makeRoom(null);
    this.tips.hide();
    this.table.help.isAsking = false;
  }

  wordsOnShow() {
    const parts = [this.recap.lines, this.table.line.words].map((part) => part.textContent);
    return [...parts, this.tips.words].join("\n");
  }

  /** Puts the goal and the other ways to learn on the sheet of rules, which has just opened. */
  addToRules() {
    const { sheets, help } = this.table;
    const onclick = () => {
      sheets.close();
      help.isAsking = true;
    };
    const named = { class: "btn gold", "data-action": "what-is-this", onclick };
    const isSeated = !this.recap.element.hidden;
    const ways = el(
      "div",
      { class: "ways-to-learn" },
      isSeated && el("button", named, t("what_is_this")),
      lessonLink(),
      el("small", {}, t("what_is_this_advice")),
    );
    const goal = goalWords().length ? [el("h3", {}, t("how_to_win")), goalLines()] : [];
    sheets.current?.element.querySelector(".sheet-body")?.prepend(ways, ...goal);
  }
}
