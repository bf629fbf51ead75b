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
const PULSE_MS = 500;
const PING_AFTER_MS = 2500;
const ANSWER_WITHIN_MS = 6000;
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
    /** @type {number | null} Since when the server owes an answer. */
    this.askedAt = null;
    /** @type {object[]} What was said in chat while there was no connection. */
    this.unsaid = [];
    this.retry = 0;
    this.pulse = setInterval(() => this.checkPulse(), PULSE_MS);
    this.closing = new AbortController();
    const { signal } = this.closing;
    document.addEventListener("visibilitychange", () => this.wake(), { signal });
    addEventListener("online", () => this.reconnect(), { signal });
    this.reconnect();
  }

  close() {
    clearInterval(this.pulse);
    this.closing.abort();
    this.drop();
  }

  reconnect() {
    this.drop();
    this.heardAt = this.askedAt = Date.now();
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

  /** @param {{type?: string}} frame */
  send(frame) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(frame));
    else if (frame.type === "chat") this.unsaid.push(frame);
  }

  /** @param {any} frame */
  receive(frame) {
    this.heardAt = Date.now();
    this.askedAt = null;
    if (frame.type === "state") {
      const view = (this.view = frame.view);
      this.seq = frame.seq;
      this.failures = 0;
      this.listener.onStatus(true);
      this.listener.onView(view, { whole: true, ops: [], events: frame.log ?? [] });
      if (this.unconfirmed && this.unconfirmed.prompt === view.prompt?.id)
        this.send(this.unconfirmed);
      for (const remark of this.unsaid.splice(0)) this.send(remark);
    } else if (frame.type === "patch") {
      if (!this.view || frame.seq !== ++this.seq) return this.reconnect();
      applyPatch(this.view, frame.ops);
      this.listener.onView(this.view, { whole: false, ops: frame.ops, events: frame.events });
    } else if (frame.type === "error") {
      this.unconfirmed = null;
      this.listener.onError(frame.code, frame.message);
    }
  }

  /** Only an unanswered question counts: a hidden tab may get to ask just once a minute. */
  checkPulse() {
    if (!this.socket) return;
    const now = Date.now();
    if (this.askedAt !== null) {
      if (now - this.askedAt > ANSWER_WITHIN_MS) this.lost();
    } else if (now - this.heardAt > PING_AFTER_MS) {
      this.askedAt = now;
      this.send({ type: "ping" });
    }
  }

  /** A phone that has slept has most likely lost its socket, so there is no waiting to find out. */
  wake() {
    if (!document.hidden && Date.now() - this.heardAt > PING_AFTER_MS + ANSWER_WITHIN_MS)
      this.lost();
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
