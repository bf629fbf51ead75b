// The strip under the table that says what just happened, and until then how to win.

import { familyOf } from "../art.js";
import { el, fill, set } from "../dom.js";
import { t } from "../texts.js";
import { goalWords } from "./goal.js";
import { News } from "./news.js";
import { readAloud } from "./voice.js";

/** @import { Stage } from "../table/stage.js" */
/** @import { Change, View } from "../table/types.js" */

/** The strip's sizes: up to how many players each is for, and about how many letters it holds. */
const SIZES = [
  { name: "one", players: 2, letters: 75 },
  { name: "few", players: 4, letters: 125 },
  { name: "many", players: 6, letters: 170 },
  { name: "crowd", players: Infinity, letters: 170 },
];
/** The dot before a line, and the space after it. */
const LETTERS_A_DOT = 4;

export class Recap {
  /** @param {HTMLElement} speaker */
  constructor(speaker) {
    this.news = new News();
    this.lines = el("p");
    const named = { tabindex: 0, role: "group", "aria-label": t("what_happened") };
    const scroller = el("div", named, this.lines);
    this.element = el("aside", { class: "notes recap", hidden: true }, scroller, speaker);
    this.room = 0;
  }

  /**
   * Call it before the table is drawn, since the strip takes its room from the table's.
   * @param {View | null} view None hides it, and takes its words out of the page.
   */
  makeRoom(view) {
    const players = view?.table.seats.length ?? 0;
    const isShown = Boolean(view?.layout) && view?.seat !== null && view?.table.status !== "lobby";
    const size = SIZES.find((each) => players <= each.players);
    this.room = size?.letters ?? 0;
    set(document.body, "data-recap", isShown && size?.name);
    set(this.element, "hidden", !isShown);
    if (!isShown) fill(this.lines);
  }

  /**
   * @param {Stage} stage
   * @param {Change} change
   */
  show(stage, { events, whole }) {
    if (this.element.hidden) return;
    const { seat, table } = stage.view;
    const fresh = this.news.add(events, seat, whole);
    if (!whole && !fresh.length) return;
    const length = (/** @type {typeof fresh[0]} */ { text }) =>
      stage.say(text).length + LETTERS_A_DOT;
    const chosen = this.news.chosen(seat, this.room, length);
    set(this.element, "data-full", chosen.reduce((sum, item) => sum + length(item), 0) > this.room);
    const lines = chosen.map(({ text, by, toMe }) => {
      const sitter = table.seats[by ?? -1];
      const look = { "data-to-me": toMe, "--fill": sitter && `var(--${familyOf(sitter.avatar)})` };
      return [el("span", look, stage.say(text)), " "];
    });
    fill(this.lines, lines.length ? lines.flat() : goalWords()[0]);
    for (const { text, toMe } of fresh) if (toMe) readAloud(stage.say(text), { queued: true });
  }
}
