// What has happened since the reader last moved, cut down to what a strip can hold. No DOM here.

import { blanksOf } from "../texts.js";

/** @import { TableEvent } from "../table/types.js" */
/** @import { Text } from "../texts.js" */

/** @typedef {{text: Text, by: number | undefined, toMe: boolean}} Item */

const MOST_KEPT = 40;
const MOST_TO_ME = 3;

export class News {
  constructor() {
    /** @type {Item[]} */
    this.items = [];
    /** Whether the reader has moved. The old news stays until there is new. */
    this.isStale = false;
  }

  /**
   * @param {TableEvent[]} events
   * @param {number | null} reader
   * @param {boolean} whole Whether these are the whole log.
   * @returns {Item[]} What is new.
   */
  add(events, reader, whole) {
    const fresh = events
      .filter(({ type }) => type === "log" || type === "shout")
      .map(({ text }) => ({ text, by: text.seat, toMe: isDoneTo(reader, text) }));
    if (!whole && !fresh.length) return [];
    const myLast = whole ? fresh.map(({ by }) => by).lastIndexOf(reader) : 0;
    const earlier = whole || this.isStale ? [] : this.items;
    this.items = [...earlier, ...fresh.slice(Math.max(0, myLast))].slice(-MOST_KEPT);
    this.isStale = false;
    return whole ? [] : fresh;
  }

  /**
   * Each rival's last line and what was done to the reader, and then the newest others that fit.
   * @param {number | null} reader
   * @param {number} room
   * @param {(item: Item) => number} size
   */
  chosen(reader, room, size) {
    const { items } = this;
    // A line about the reader that follows a rival's is what came of it, such as cards drawn.
    const firstRival = items.findIndex(({ by }) => by !== undefined && by !== reader);
    const moves =
      firstRival < 0 ? [] : items.slice(firstRival).filter(({ by }) => by !== undefined);
    const lastOfEach = new Map(moves.map((item) => [item.by, item])).values();
    const toMe = items.filter((item) => item.toMe).slice(-MOST_TO_ME);
    const kept = new Set([...lastOfEach, ...toMe, ...items.slice(-1)]);
    let left = room - [...kept].reduce((sum, item) => sum + size(item), 0);
    for (const item of [...items].reverse()) {
      if (kept.has(item)) continue;
      if ((left -= size(item)) < 0) break;
      kept.add(item);
    }
    return items.filter((item) => kept.has(item));
  }
}

/**
 * Whether a line names the reader as someone other than the one who acts.
 * @param {number | null} reader
 * @param {Text} text
 */
function isDoneTo(reader, text) {
  const namesReader = (/** @type {{name: string, kind: string}} */ { name, kind }) =>
    name !== "seat" && ["name", "to"].includes(kind) && [text[name]].flat().includes(reader);
  return text.seat !== reader && blanksOf(text.key).some(namesReader);
}
