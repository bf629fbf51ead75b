// When to do a piece of work, so that no one task keeps a slow phone from answering a tap.

/** A window that is covered may get no frames at all. */
const LONGEST_WAIT_FOR_FRAME_MS = 100;
/** In a browser that does not say when it is idle. */
const PAUSE_MS = 20;

/** In a task of its own, and ahead of the next frame where a browser allows. @param {() => void} job */
export function soon(job) {
  const { scheduler } = /** @type {{scheduler?: {postTask: Function}}} */ (window);
  if (scheduler) scheduler.postTask(job, { priority: "user-blocking" });
  else setTimeout(job);
}

/**
 * After a tap or a rest, a browser paints at the first change, and leaves no time for other tasks.
 * Just after a frame there is time.
 * @param {() => void} job
 */
export function afterFrame(job) {
  const timer = setTimeout(() => {
    cancelAnimationFrame(frame);
    job();
  }, LONGEST_WAIT_FOR_FRAME_MS);
  const frame = requestAnimationFrame(() => {
    clearTimeout(timer);
    soon(job);
  });
}

/** @param {(value?: unknown) => void} job */
export function whenIdle(job) {
  if ("requestIdleCallback" in window) requestIdleCallback(job);
  else setTimeout(job, PAUSE_MS);
}

let lastTurn = Promise.resolve();

/** Lets callers go on one to a task, with room for the page's other work between any two. */
export function takeTurn() {
  return (lastTurn = lastTurn.then(() => new Promise((wake) => setTimeout(wake))));
}
