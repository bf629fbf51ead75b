// What a socket has brought, handled in the order in which it came.

import { afterFrame } from "./tasks.js";

export class Inbox {
  constructor() {
    /** @type {(() => void)[]} */
    this.waiting = [];
  }

  /** Handles it now, after whatever came before it. @param {() => void} handle */
  now(handle) {
    this.waiting.push(handle);
    this.catchUp(handle);
  }

  /** For a move, whose drawing is split into tasks. @param {() => void} handle */
  afterFrame(handle) {
    this.waiting.push(handle);
    if (document.hidden) this.catchUp(handle);
    else afterFrame(() => this.catchUp(handle));
  }

  /** @param {() => void} last */
  catchUp(last) {
    while (this.waiting.includes(last)) this.waiting.shift()?.();
  }

  clear() {
    this.waiting = [];
  }
}
