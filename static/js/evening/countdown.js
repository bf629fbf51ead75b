// The turn timer's ring: beside the prompt on your turn, and round the others' Monsters on theirs.

import { el, svg } from "../dom.js";

/** @import { Table } from "../table/table.js" */
/** @import { Change, View } from "../table/types.js" */

export class Countdown {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    /** @type {Map<number, {turn: unknown, ring: HTMLElement}>} By seat. */
    this.running = new Map();
    this.moves = 0;
  }

  /**
   * The server sends nothing for it: each new question has the table's whole time.
   * @param {View} view
   * @param {Change} change
   */
  show({ seat: mine, table, waiting, prompt }, { whole, ops }) {
    if (ops.some(({ path }) => !path.startsWith("/table/") && path !== "/waiting")) this.moves++;
    const allowed = table.house.turn_seconds * 1000;
    const ticking = allowed && table.paused === null && waiting && !waiting.closes_in;
    const byBot = [...table.stand_ins, ...table.resigned];
    const hurried = (ticking ? waiting.seats : []).filter(
      (seat) => !table.seats[seat]?.bot && !byBot.includes(seat) && (seat !== mine || prompt),
    );
    // Where several answer at once, one's answer does not give the others more time.
    const turnOf = (/** @type {number} */ seat) =>
      seat === mine ? prompt?.id : hurried.length === 1 && this.moves;
    for (const [seat, { turn, ring }] of this.running) {
      if (!whole && hurried.includes(seat) && turn === turnOf(seat)) continue;
      ring.remove();
      this.running.delete(seat);
    }
    for (const seat of hurried.filter((each) => !this.running.has(each))) {
      const left = (seat === mine ? prompt?.bot_in : whole && waiting?.bot_in) || allowed;
      const ring = timerRing(left / allowed, left);
      const portrait = this.table.scene?.stage.find(`seat${seat}`)?.querySelector(".portrait");
      (seat === mine ? this.table.line.element : portrait)?.prepend(ring);
      this.running.set(seat, { turn: turnOf(seat), ring });
    }
  }
}

/**
 * @param {number} share How much of the ring is left.
 * @param {number} duration
 */
function timerRing(share, duration) {
  const arc = svg("circle", { class: "left", r: 8, pathLength: 1 });
  arc.animate({ strokeDashoffset: [1 - share, 1] }, { duration, fill: "forwards" });
  const dial = svg("svg", { viewBox: "-10 -10 20 20" }, svg("circle", { r: 8 }), arc);
  return el("span", { class: "timer turn-timer", "aria-hidden": "true" }, dial);
}
