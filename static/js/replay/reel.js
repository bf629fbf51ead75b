// A finished match as one viewer saw it: a patch for each move, and the view after any of them.

import { applyPatch } from "../patch.js";

/** @import { Op } from "../patch.js" */
/** @import { TableEvent, View } from "../table/types.js" */
/** @typedef {{ops: Op[], events: TableEvent[]}} Frame */

/** A view is kept this often, so that scrubbing never starts over from the deal. */
const MOVES_A_STILL = 32;
const LOG_LINES = 60;

/** @template T @param {T} value @returns {T} */
const copy = (value) => JSON.parse(JSON.stringify(value));

/** @param {TableEvent} event */
export const isSaid = (event) => event.type === "log" || event.type === "shout";

export class Reel {
  /**
   * @param {Frame[]} frames Move 0 is the deal.
   * @param {object} bare What the view holds before it.
   */
  constructor(frames, bare) {
    this.frames = frames;
    this.last = frames.length - 1;
    /** @type {View[]} */
    this.stills = [];
    const view = /** @type {View} */ (copy(bare));
    frames.forEach(({ ops }, move) => {
      applyPatch(view, copy(ops));
      if (move % MOVES_A_STILL === 0) this.stills.push(copy(view));
    });
    /** The moves that show this viewer something. A pass or another's secret choice does not. */
    this.stops = frames.flatMap(({ ops, events }, move) =>
      events.length || ops.some((op) => op.path !== "/waiting") ? move : [],
    );
  }

  /** @param {number} move */
  viewAt(move) {
    const still = Math.floor(move / MOVES_A_STILL);
    const view = /** @type {View} */ (copy(this.stills[still]));
    applyPatch(view, copy(this.between(still * MOVES_A_STILL, move).ops));
    return view;
  }

  /**
   * All that happened after one move, up to and with another.
   * @param {number} from
   * @param {number} to
   * @returns {Frame}
   */
  between(from, to) {
    const frames = this.frames.slice(from + 1, to + 1);
    return { ops: frames.flatMap(({ ops }) => ops), events: frames.flatMap((f) => f.events) };
  }

  /** @param {number} move */
  logAt(move) {
    return this.between(-1, move).events.filter(isSaid).slice(-LOG_LINES);
  }

  /** @param {number} move */
  after(move) {
    return this.stops.find((stop) => stop > move) ?? this.last;
  }

  /** @param {number} move */
  before(move) {
    return this.stops.filter((stop) => stop < move).pop() ?? 0;
  }
}
