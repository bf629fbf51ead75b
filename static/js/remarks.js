// A seat's chat messages, each kept until the table is heard to repeat it. No DOM here.

import { playerAt } from "./names.js";

/** @import { Change, View } from "./table/types.js" */

export class Remarks {
  constructor() {
    /** @type {string[]} What the table has of this seat's. */
    this.heard = [];
    /** @type {{text: string, earlier: number}[]} `earlier` counts the same words said before. */
    this.pending = [];
  }

  get texts() {
    return this.pending.map(({ text }) => text);
  }

  /**
   * @param {string} typed
   * @returns {string} It as the table will repeat it.
   */
  add(typed) {
    const text = typed.replace(/[\s\p{Cc}]+/gu, " ").trim();
    this.pending.push({ text, earlier: count([...this.heard, ...this.texts], text) });
    return text;
  }

  /**
   * @param {View} view
   * @param {Change} change
   */
  follow({ seat, table }, { whole, events }) {
    const me = playerAt(table, seat);
    if (whole) this.heard = [];
    for (const { type, player, text } of events)
      if (type === "chat" && player === me && text) this.heard.push(text);
    this.pending = this.pending.filter(({ text, earlier }) => count(this.heard, text) <= earlier);
    // The table keeps only its last messages, so what is left is counted again.
    if (whole) for (const text of this.giveUp()) this.add(text);
  }

  giveUp() {
    return this.pending.splice(0).map(({ text }) => text);
  }
}

/**
 * @param {string[]} texts
 * @param {string} text
 */
function count(texts, text) {
  return texts.filter((each) => each === text).length;
}
