// The table's socket: it keeps a view current, and comes back by itself when it is cut.

import { applyPatch } from "./patch.js";

/** @import { Change, View } from "./table/types.js" */

/**
 * @typedef {object} Listener
 * @property {(view: View, change: Change) => void} onView
 * @property {(code: string, message: string) => void} onError
 * @property {(online: boolean) => void} onStatus
 */

// A browser may never notice a dead connection, so the page asks, and gives up on silence.
const PING_AFTER_MS = 3000;
const GIVE_UP_AFTER_MS = 8000;
const REFUSED = [4401, 4404];
const OUTDATED = 4426;
// Modules are served from static/VERSION/js/.
const VERSION = import.meta.url.split("/").slice(-3)[0];
const RETRY_MS = [200, 500, 1000, 2000, 3000];

export class Connection {
  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.url += `${path.includes("?") ? "&" : "?"}page=${VERSION}`;
    this.listener = listener;
    /** @type {WebSocket | null} */
    this.socket = null;
    /** @type {View | null} */
    this.view = null;
    /** @type {{type: string, prompt: string} | null} The last move, until its prompt is gone. */
    this.unconfirmed = null;
    this.seq = -1;
    this.failures = 0;
    this.heardAt = 0;
    this.retry = 0;
    setInterval(() => this.checkPulse(), 1000);
    document.addEventListener("visibilitychange", () => this.checkPulse());
    addEventListener("online", () => this.reconnect());
    this.reconnect();
  }

  reconnect() {
    this.drop();
    this.heardAt = Date.now();
    const socket = (this.socket = new WebSocket(this.url));
    socket.onmessage = (message) => this.receive(JSON.parse(message.data));
    // The page that the server sends now says why this table or sign-in is no more.
    socket.onclose = ({ code }) =>
      code === OUTDATED || REFUSED.includes(code) ? location.reload() : this.lost();
  }

  /**
   * Sends a move, and again after a reconnection if it did not arrive. Its prompt id makes it
   * count only once.
   * @param {{type: string, prompt: string}} move
   */
  move(move) {
    this.unconfirmed = move;
    this.send(move);
  }

  /** @param {object} frame */
  send(frame) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(frame));
  }

  /** @param {any} frame */
  receive(frame) {
    this.heardAt = Date.now();
    if (frame.type === "state") {
      const view = (this.view = frame.view);
      this.seq = frame.seq;
      this.failures = 0;
      this.listener.onStatus(true);
      this.listener.onView(view, { whole: true, ops: [], events: frame.log ?? [] });
      if (this.unconfirmed && this.unconfirmed.prompt === view.prompt?.id)
        this.send(this.unconfirmed);
    } else if (frame.type === "patch") {
      if (!this.view || frame.seq !== ++this.seq) return this.reconnect();
      applyPatch(this.view, frame.ops);
      this.listener.onView(this.view, { whole: false, ops: frame.ops, events: frame.events });
    } else if (frame.type === "error") {
      this.unconfirmed = null;
      this.listener.onError(frame.code, frame.message);
    }
  }

  checkPulse() {
    if (!this.socket) return;
    const silence = Date.now() - this.heardAt;
    if (silence > GIVE_UP_AFTER_MS) this.lost();
    else if (silence > PING_AFTER_MS) this.send({ type: "ping" });
  }

  lost() {
    this.drop();
    this.listener.onStatus(false);
    const wait = RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)];
    this.retry = setTimeout(() => this.reconnect(), wait);
  }

  drop() {
    clearTimeout(this.retry);
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }
}
