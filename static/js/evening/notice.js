// What holds the match up, said over the table with the button that gets it going again.

import { el, fill, set } from "../dom.js";
import { t } from "../texts.js";
import { button, whenChanged } from "./parts.js";

/** @import { Child } from "../dom.js" */
/** @import { Table } from "../table/table.js" */
/** @import { View } from "../table/types.js" */

export class Notice {
  /**
   * @param {Table} table
   * @param {(frame: object) => void} send
   */
  constructor(table, send) {
    this.table = table;
    this.send = send;
    this.element = el("div", { class: "holdup", role: "status" });
    this.redraw = whenChanged();
    table.root.append(this.element);
  }

  /** @param {View} view */
  show(view) {
    const { table } = view;
    const stage = this.table.scene?.stage;
    const byBot = [...table.stand_ins, ...table.resigned];
    table.seats.forEach((_, seat) => {
      const name = stage?.find(`seat${seat}`)?.querySelector(".name");
      if (name instanceof HTMLElement)
        set(name, "data-stand-in", byBot.includes(seat) && t("evening_bot"));
    });
    const [kind, words, ...buttons] = (table.status === "playing" && this.holdup(view)) || [];
    set(this.element, "data-kind", kind);
    const home = kind === "away" || kind === "resigned" ? this.table.line.element : this.table.root;
    if (this.element.parentElement !== home) home.append(this.element);
    this.redraw([words, buttons.length, view.seat], () =>
      fill(this.element, words && el("p", {}, words), view.seat !== null && buttons),
    );
  }

  /**
   * @param {View} view
   * @returns {[string, string, ...Child[]] | undefined} Its kind, its words and its buttons.
   */
  holdup({ seat: mine, table, waiting, prompt }) {
    const say = (/** @type {string} */ key, /** @type {object} */ args) =>
      this.table.scene?.stage.say({ key, ...args }) ?? "";
    const sending = (/** @type {object} */ frame) => () => this.send(frame);
    if (table.paused !== null) {
      const resume = button(
        "resume",
        t("evening_resume"),
        sending({ type: "pause", on: false }),
        "gold",
      );
      return ["paused", say("paused_by", { seat: table.paused }), resume];
    }
    const out = mine !== null && table.resigned.includes(mine);
    if (table.abandon.length && !out) {
      const words = say("would_abandon", { seats: table.abandon, n: table.abandon.length });
      const refuse = button(
        "play-on",
        t("evening_play_on"),
        sending({ type: "abandon", on: false }),
      );
      if (mine !== null && table.abandon.includes(mine))
        return ["vote", t("abandon_asked"), refuse];
      return [
        "vote",
        words,
        button("agree", t("evening_agree"), sending({ type: "abandon" })),
        refuse,
      ];
    }
    const byBot = [...table.stand_ins, ...table.resigned];
    const seat = (waiting && !waiting.closes_in ? waiting.seats : []).find(
      (each) => !table.seats[each]?.present && !byBot.includes(each),
    );
    // Not while this player has a choice to make: it would cover their prompt.
    if (seat !== undefined && !prompt) {
      const handOver = button("stand-in", t("let_bot_play"), sending({ type: "stand_in", seat }));
      return ["away", say("is_away", { seat }), handOver];
    }
    return out ? ["resigned", t("you_resigned")] : undefined;
  }
}
