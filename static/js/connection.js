// The table's socket: it keeps a view current, and comes back by itself when it is cut.

import { Inbox } from "./inbox.js";
import { applyPatch } from "./patch.js";
import { Remarks } from "./remarks.js";

/** @import { Change, View } from "./table/types.js" */

/**
 * @typedef {object} Listener
 * @property {(view: View, change: Change) => void} onView
 * @property {(code: string, message: string) => void} onError
 * @property {(online: boolean) => void} onStatus
 * @property {(certainly: boolean) => void} onUnsent A tap was not sent, or may not have arrived.
 * @property {() => boolean} [isReading] Whether the match is to wait while its goal is read.
 * @property {(pending: string[], refused: string[]) => void} onRemarks When either changes.
 */

// A browser may never notice a dead connection, so the page asks, and gives up on silence.
const PULSE_MS = 500;
const PING_AFTER_MS = 2500;
const ANSWER_WITHIN_MS = 6000;
const REFUSED = [4401, 4404];
const ONLY_OF_MOVES = ["stale_prompt", "illegal_move", "match_paused"];
const OUTDATED = 4426;
// Modules are served from static/VERSION/js/.
const VERSION = /.*\/static\/([^/]+)\//.exec(import.meta.url)?.[1];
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
    /** Whether this socket has brought a view. */
    this.live = false;
    this.pongsOwed = 0;
    /** Whether the last tap's frame is not yet known to have arrived. */
    this.tapInDoubt = false;
    this.remarks = new Remarks();
    this.inbox = new Inbox();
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
    const url = this.listener.isReading?.() ? `${this.url}&reading` : this.url;
    const socket = (this.socket = new WebSocket(url));
    socket.onmessage = (message) => this.hear(JSON.parse(message.data));
    // The page that the server sends now says why this table or sign-in is no more.
    socket.onclose = ({ code }) =>
      this.inbox.now(() =>
        code === OUTDATED || REFUSED.includes(code) ? location.reload() : this.lost(),
      );
  }

  /**
   * Sends a move, and again after a reconnection if it did not arrive. Its prompt id makes it
   * count only once.
   * @param {{type: string, prompt: string}} move
   */
  move(move) {
    this.unconfirmed = move;
    this.write(move);
  }

  /** Sends a chat message, and again after a reconnection if it did not arrive. @param {string} typed */
  say(typed) {
    this.write({ type: "chat", text: this.remarks.add(typed) });
    this.listener.onRemarks(this.remarks.texts, []);
  }

  /**
   * Sends what a tap asks for now or never: a pause or a resignation that came late would
   * surprise. The answer to the ping that follows shows that it arrived.
   * @param {object} frame
   */
  send(frame) {
    if (!this.write(frame)) {
      this.listener.onUnsent(true);
      return false;
    }
    this.tapInDoubt = true;
    this.ping();
    return true;
  }

  /** @param {object} frame */
  write(frame) {
    if (!this.live || this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(frame));
    return true;
  }

  ping() {
    this.askedAt ??= Date.now();
    if (this.write({ type: "ping" })) this.pongsOwed++;
  }

  /** @param {any} frame */
  hear(frame) {
    this.heardAt = Date.now();
    // Other frames show only that the way down is open, which says nothing of a tap.
    if (!this.tapInDoubt || frame.type !== "patch") this.askedAt = null;
    const isMove = frame.type === "patch" && this.view?.table.status === "playing";
    if (isMove) this.inbox.afterFrame(() => this.receive(frame));
    else this.inbox.now(() => this.receive(frame));
  }

  /** @param {any} frame */
  receive(frame) {
    if (frame.type === "state") {
      const view = (this.view = frame.view);
      const isFirst = !this.live;
      this.live = true;
      this.seq = frame.seq;
      this.failures = 0;
      this.listener.onStatus(true);
      this.show(view, { whole: true, ops: [], events: frame.log ?? [] });
      if (this.unconfirmed && this.unconfirmed.prompt === view.prompt?.id)
        this.write(this.unconfirmed);
      if (isFirst) for (const text of this.remarks.texts) this.write({ type: "chat", text });
    } else if (frame.type === "patch") {
      if (!this.view || frame.seq !== ++this.seq) return this.reconnect();
      applyPatch(this.view, frame.ops);
      this.show(this.view, { whole: false, ops: frame.ops, events: frame.events });
    } else if (frame.type === "pong") {
      this.pongsOwed = Math.max(0, this.pongsOwed - 1);
      if (!this.pongsOwed) this.tapInDoubt = false;
    } else if (frame.type === "error") {
      this.unconfirmed = null;
      // A refusal does not say which frame it is about, and a ping can be too fast as well.
      if (frame.code === "too_fast") this.pongsOwed = 0;
      if (this.remarks.texts.length && !ONLY_OF_MOVES.includes(frame.code))
        this.listener.onRemarks([], this.remarks.giveUp());
      this.listener.onError(frame.code, frame.message);
    }
  }

  /**
   * @param {View} view
   * @param {Change} change
   */
  show(view, change) {
    const awaited = this.remarks.texts.length;
    this.remarks.follow(view, change);
    if (awaited) this.listener.onRemarks(this.remarks.texts, []);
    this.listener.onView(view, change);
  }

  /** Only an unanswered question counts: a hidden tab may get to ask just once a minute. */
  checkPulse() {
    if (!this.socket) return;
    const now = Date.now();
    if (this.askedAt !== null) {
      if (now - this.askedAt > ANSWER_WITHIN_MS) this.lost();
    } else if (now - this.heardAt > PING_AFTER_MS) this.ping();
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
    this.inbox.clear();
    if (this.tapInDoubt) this.listener.onUnsent(false);
    this.live = this.tapInDoubt = false;
    this.pongsOwed = 0;
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }
}
