// Stands between the socket and the table, for those who come back to moves that they missed.
// The rest is fetched only at a slow table, or after a bot has stood in: see slow/slow.js.

/** @import { Device } from "./device/device.js" */
/** @import { Slow } from "./slow/slow.js" */
/** @import { Table } from "./table/table.js" */
/** @import { Change, View } from "./table/types.js" */

/**
 * @typedef {object} Page
 * @property {Table} table
 * @property {() => Device} device
 * @property {(view: View, change: Change) => void} showPast
 */

/** On a poor network, the table is shown as it is rather than not at all. */
const PATIENCE_MS = 6000;

export class Absence {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    /** @type {Set<number | null>} The seats that have been shown since the last break. */
    this.upToDate = new Set();
    /** @type {AbortController | null} Ends the catching up, during which the live view is held. */
    this.catching = null;
    /** @type {{match?: string | null, prompt?: string}} How the table stood when that began. */
    this.found = {};
    /** @type {Promise<Slow | null> | null} */
    this.loading = null;
    /** @type {Slow | null} */
    this.slow = null;
  }

  /**
   * Whether this view must wait, while what led to it plays out.
   * @param {View} view
   */
  holds(view) {
    const { seat, table } = view;
    const isBack = !this.upToDate.has(seat);
    this.upToDate.add(seat);
    if (seat === null) return false;
    const helped = table.stand_ins.includes(seat) || table.house.turn_seconds > 0;
    if (isBack && table.match && (table.house.slow || helped)) this.catchUp(view);
    else if (table.house.slow && (table.match || table.played)) this.load();
    const { catching } = this;
    this.slow?.follow(view);
    // Ending it shows this view.
    if (catching && this.willNotWait(view)) catching.abort();
    return Boolean(catching);
  }

  /** Whether the live table has begun something since, that runs out. @param {View} view */
  willNotWait({ prompt, table }) {
    const isTimed = prompt?.optional || (table.house.turn_seconds > 0 && !table.house.slow);
    const isNew = prompt !== null && prompt.id !== this.found.prompt;
    return (isNew && isTimed) || table.match !== this.found.match;
  }

  /** @param {View} view */
  async catchUp(view) {
    this.stop();
    this.found = { match: view.table.match, prompt: view.prompt?.id };
    const catching = (this.catching = new AbortController());
    const patience = setTimeout(() => catching.abort(), PATIENCE_MS);
    catching.signal.addEventListener("abort", () => {
      if (this.catching !== catching) return;
      this.catching = null;
      const device = this.page.device();
      if (device.holder) device.reveal(device.holder);
    });
    try {
      await (await this.load())?.catchUp(view, catching, () => clearTimeout(patience));
    } finally {
      catching.abort();
    }
  }

  /** Ends any catching up, and shows nothing in its place. */
  stop() {
    const { catching } = this;
    this.catching = null;
    catching?.abort();
  }

  load() {
    this.loading ??= import("./slow/slow.js")
      .then(async ({ start }) => (this.slow = await start(this)))
      .catch((error) => {
        // The table works without it, and the next view tries again.
        console.error(error);
        return (this.loading = null);
      });
    return this.loading;
  }
}
