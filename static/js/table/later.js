// A move's work is split, so that no one task keeps a slow phone from answering a tap.

/** One job that waits for a task of its own, but is never later than the next paint. */
export class Later {
  constructor() {
    /** @type {(() => void) | null} */
    this.job = null;
  }

  /**
   * Call it before the work that the job follows, or a frame that falls due meanwhile goes first.
   * @param {() => void} job
   */
  start(job) {
    this.job = job;
    setTimeout(() => this.finish());
    requestAnimationFrame(() => this.finish());
  }

  /** Does the job now, if it is still waiting. */
  finish() {
    const { job } = this;
    this.job = null;
    job?.();
  }
}
