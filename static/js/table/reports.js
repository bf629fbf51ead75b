// A round's score sheet. It closes by itself, since on a TV there is nobody to close it.

import { scoreSheet } from "./score.js";

/** @import { Sheets } from "./sheet.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Change } from "./types.js" */

/** However soon play goes on, there is this long to read it. */
const LEAST_SHOWN_MS = 4000;

export class Reports {
  /** @param {Sheets} sheets */
  constructor(sheets) {
    this.sheets = sheets;
    /** @type {number | null} When the sheet opened, until play moves past it. */
    this.openedAt = null;
    this.closing = 0;
  }

  /**
   * @param {Stage} stage
   * @param {Change} change
   */
  follow(stage, { whole, ops, events }) {
    const report = !whole && events.filter((event) => event.type === "report").pop();
    if (report) {
      clearTimeout(this.closing);
      this.sheets.open("report", stage.say(report.text), scoreSheet(stage, report.sheet));
      this.openedAt = Date.now();
    } else if (
      this.openedAt !== null &&
      (whole || ops.some((op) => !op.path.startsWith("/table")))
    ) {
      const left = this.openedAt + LEAST_SHOWN_MS - Date.now();
      this.closing = setTimeout(() => this.sheets.close("report"), left);
      this.openedAt = null;
    }
  }
}
