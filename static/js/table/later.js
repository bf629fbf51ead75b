// The steps of a drawing that can wait, but not until it is painted.

import { soon } from "../tasks.js";

/** Jobs that each get a task of their own, in order, and are all done before the next paint. */
export class Later {
  constructor() {
    /** @type {(() => void)[]} */
    this.jobs = [];
  }

  /** @param {...(() => void)} jobs */
  add(...jobs) {
    this.jobs.push(...jobs);
    jobs.forEach(() => soon(() => this.jobs.shift()?.()));
    requestAnimationFrame(() => this.finish());
  }

  /** Does now whatever is still waiting. */
  finish() {
    while (this.jobs.length) this.jobs.shift()?.();
  }
}
