// Keeps a page up with its tournament, through a socket that comes back by itself.

import { config } from "../config.js";
import { Connection } from "../connection.js";

/** @import { Tournament } from "./types.js" */

class ChatlessConnection extends Connection {
  /** @type {Connection["show"]} */
  show(view, change) {
    this.listener.onView(view, change);
  }
}

/**
 * @param {string} code
 * @param {Record<string, string>} query
 * @param {(view: Tournament) => void} show
 * @param {(online: boolean) => void} [onStatus]
 */
export function follow(code, query, show, onStatus = () => {}) {
  const path = `${config.base}/api/v1/tournaments/${code}/socket?${new URLSearchParams(query)}`;
  return new ChatlessConnection(path, {
    onView: (view) => show(/** @type {Tournament} */ (/** @type {unknown} */ (view))),
    // The page that the server sends now says why.
    onError: (refusal) => refusal === "members_only" && location.reload(),
    onStatus,
    onUnsent() {},
    onRemarks() {},
  });
}

/**
 * The address of the table that waits for the reader, if one does.
 * @param {Tournament} view
 */
export function tableToPlay({ you, tables }) {
  const table = you.status === "playing" && tables.find(({ number }) => number === you.table);
  return table && table.status === "playing" ? `${config.base}/t/${table.code}` : null;
}
