// The card that the player due next picks during a window, to play if nobody claims. The pick
// stays in the page until then, so nobody else can learn of it. No DOM here.

/** @import { Change, View, Waiting } from "./types.js" */

export class EarlyPick {
  constructor() {
    /** @type {Waiting | null} The open window, if this seat may pick in it. */
    this.window = null;
    /** @type {string | null} */
    this.card = null;
  }

  /** @param {string} card Picks it, or puts it back if it was picked. */
  toggle(card) {
    this.card = this.card === card ? null : card;
  }

  forget() {
    this.card = null;
  }

  /**
   * A pick lasts for one window, and counts only if the page saw that end with nothing changed.
   * @param {View} view
   * @param {Change} change
   * @returns {string | null} The card to tap now.
   */
  follow({ seat, table, waiting, prompt }, { whole, ops }) {
    const changed = whole || ops.some(({ path }) => path.startsWith("/zones"));
    if (changed) this.forget();
    if (waiting && waiting === this.window) return null;
    const { card } = this;
    this.forget();
    const isDue = prompt?.optional && waiting?.due_next === seat;
    this.window = isDue && table.paused === null ? waiting : null;
    return prompt && !prompt.optional ? card : null;
  }
}
