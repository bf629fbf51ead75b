// A move's work is split, so that no one task keeps a slow phone from answering a tap.

/** One job that waits for the next frame, and is done before that is painted. */
export class Later {
  constructor() {
    /** @type {(() => void) | null} */
    this.job = null;
  }

  /** @param {() => void} job */
  start(job) {
    this.finish();
    this.job = job;
    requestAnimationFrame(() => this.finish());
  }

  /** Does the job now, if it is still waiting. */
  finish() {
    const { job } = this;
    this.job = null;
    job?.();
  }
}
