// All that goes on around a match: talk, pauses, hints, stand-ins and what to play next.

import { request } from "../api.js";
import { config } from "../config.js";
import { el } from "../dom.js";
import { t } from "../texts.js";

/** @import { Child } from "../dom.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Change, View } from "../table/types.js" */

/** A big screen watches, even in the browser of someone who has a seat. */
export const onBigScreen = new URLSearchParams(location.search).has("screen");

export class Evening {
  /**
   * @param {Table} table
   * @param {(frame: object) => void} send
   */
  constructor(table, send) {
    this.table = table;
    this.send = send;
  }

  /**
   * @param {View} view
   * @param {Change} change
   */
  show(view, change) {
    this.latest = { view, change };
  }

  drawn() {}

  /** @returns {Child[]} */
  menu() {
    return [];
  }

  /** @param {View} view */
  next({ seat, table }) {
    const onclick = () =>
      request("POST", `/tables/${config.code}/start`).catch((error) =>
        this.table.refused(error.code),
      );
    const again = { class: "btn gold", "data-action": "rematch", onclick };
    return [seat !== null && seat === table.host && el("button", again, t("play_again"))];
  }
}
