// While a newcomer reads how to win, the others are told why they wait, and their taps are held.

import { el, fill, set } from "../dom.js";

/** @import { Table } from "../table/table.js" */
/** @import { View } from "../table/types.js" */

export class Readers {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.element = el("p", { class: "readers", role: "status" });
    table.root.append(this.element);
    const hold = (/** @type {Event} */ click) =>
      this.element.hasChildNodes() && click.stopPropagation();
    table.main.addEventListener("click", hold, true);
  }

  /** @param {View} view */
  show({ seat, table }) {
    const seats = table.status === "playing" ? table.reading.filter((each) => each !== seat) : [];
    const text = seats.length ? { key: "still_reading", seats, n: seats.length } : undefined;
    const words = this.table.scene?.stage.say(text) ?? "";
    if (words !== this.element.textContent) fill(this.element, words || null);
    set(this.table.root, "data-held", Boolean(words));
  }
}
