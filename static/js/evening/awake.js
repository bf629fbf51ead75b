// Keeps the screen on, where the browser allows it: only over HTTPS, and not in older Safaris.
// A phone that is saving its battery may refuse as well.

export class Awake {
  constructor() {
    this.wanted = false;
    /** @type {Promise<WakeLockSentinel | void> | undefined} */
    this.lock = undefined;
    // The browser takes the lock back from a hidden page.
    document.addEventListener("visibilitychange", () => this.renew());
  }

  /** @param {boolean} wanted */
  keep(wanted) {
    if (wanted === this.wanted) return;
    this.wanted = wanted;
    this.renew();
  }

  renew() {
    this.lock?.then((held) => held?.release());
    this.lock = undefined;
    if (!this.wanted || document.hidden || !("wakeLock" in navigator)) return;
    // eslint-disable-next-line compat/compat -- the line above checks for it
    this.lock = navigator.wakeLock.request("screen").catch(() => {});
  }
}
