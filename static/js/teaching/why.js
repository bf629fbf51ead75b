// Answers a tap that did nothing: with the game's reason, or with whose turn it is.

import { t } from "../texts.js";
import { showReason, tappedThing } from "./reasons.js";

/** @import { Table } from "../table/table.js" */
/** @import { TableEvent } from "../table/types.js" */

export class WhyNot {
  /**
   * @param {Table} table
   * @param {(frame: object) => boolean} send
   */
  constructor(table, send) {
    this.table = table;
    this.send = send;
    /** @type {{id: string, element: HTMLElement, taps: string} | null} The last thing asked about. */
    this.asked = null;
    /** Whether something was said while the player had nothing to answer. */
    this.wasEarly = false;
  }

  /** @param {Element} target */
  ask(target) {
    const { open, help } = this.table;
    const thing = tappedThing(target);
    if (!thing) return;
    this.wasEarly = !open;
    if (open) {
      this.asked = { ...thing, taps: String(open.taps) };
      this.send({ type: "why", prompt: open.prompt.id, tap: thing.id, after: open.taps });
    } else if (thing.element.closest(".hand") || !help.explain(target))
      help.say(thing.element, [this.whoseTurn()]);
  }

  /** @param {TableEvent[]} events */
  hear(events) {
    const { asked, table } = this;
    if (this.wasEarly && table.open && !table.open.prompt.optional) {
      this.wasEarly = false;
      table.help.hide();
    }
    const answer = events.find(({ type, tap }) => type === "why" && tap === asked?.id);
    if (!answer || !asked) return;
    this.asked = null;
    // On a slow connection the player may have moved on.
    if (answer.prompt === table.open?.prompt.id && asked.taps === String(table.open?.taps))
      showReason(table, asked.element, answer.text);
  }

  whoseTurn() {
    const stage = this.table.scene?.stage;
    if (stage?.view.result) return t("match_is_over");
    const seats = stage?.view.waiting?.seats.filter((seat) => seat !== stage.view.seat) ?? [];
    if (!stage || !seats.length) return t("not_your_turn");
    return stage.say({ key: "turn_of", seats, n: seats.length });
  }
}
