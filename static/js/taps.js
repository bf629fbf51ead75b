// On every page: whatever has just appeared under the last tap ignores taps for a moment. The
// second half of a double tap was not meant for it. Keys, and taps elsewhere, are never held back.

const GUARD_MS = /** @type {{tapGuardMs?: number}} */ (window).tapGuardMs ?? 400;
/** How far the second tap of a double tap may land from the first. */
const NEAR_PX = 24;
/** How long a slow network may take to put something under the finger. */
const WATCH_MS = 2000;
const LOOK_EVERY_MS = 100;
const STORED = "tavolata.last-tap";
const CONTROLS = "a, button, label, summary, input, select";

/** @typedef {{x: number, y: number, at: number}} Tap */

/** @type {(Tap & {since: Map<Element, number>}) | null} With when each thing there was first seen. */
let last = null;
let looking = 0;

/** What a tap on this element is meant for. @param {Element} element */
function meant(element) {
  // An `unlit` piece looks the same before it gets its button. A label passes its tap on.
  const label = element instanceof HTMLInputElement && element.labels?.[0];
  return element.closest(".unlit") ?? (label || element.closest(CONTROLS)) ?? element;
}

/** Notes what is round the last tap. @param {number} time When anything new there came. */
function look(time) {
  if (!last) return;
  for (const across of [0, -NEAR_PX, NEAR_PX])
    for (const down of [0, -NEAR_PX, NEAR_PX]) {
      const element = document.elementFromPoint(last.x + across, last.y + down);
      if (element && !last.since.has(meant(element))) last.since.set(meant(element), time);
    }
}

/** @param {Tap} tap */
function watch(tap) {
  last = { ...tap, since: new Map() };
  clearInterval(looking);
  looking = setInterval(() => {
    if (Date.now() - tap.at < WATCH_MS) look(Date.now());
    else clearInterval(looking);
  }, LOOK_EVERY_MS);
}

/**
 * @param {Tap} tap
 * @param {Element} target
 */
function isTooSoon({ x, y, at }, target) {
  if (!last || Math.hypot(x - last.x, y - last.y) > NEAR_PX) return false;
  return at - (last.since.get(target) ?? last.at) < GUARD_MS;
}

/** @param {MouseEvent} event */
function guard(event) {
  if (!event.detail || !(event.target instanceof Element)) return;
  const tap = { x: event.clientX, y: event.clientY, at: Date.now() };
  const target = meant(event.target);
  if (isTooSoon(tap, target)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  watch(tap);
  last?.since.set(target, 0);
  look(0);
}

/** The tap may have led to this page, and the next may lead to another. */
function carryOver() {
  try {
    const tap = JSON.parse(sessionStorage.getItem(STORED) ?? "null");
    if (tap && Date.now() - tap.at < WATCH_MS) watch(tap);
    addEventListener("pagehide", () => sessionStorage.setItem(STORED, JSON.stringify(last)));
  } catch {
    // With no storage, each page guards only its own taps.
  }
}

if (GUARD_MS) {
  addEventListener("click", guard, { capture: true });
  carryOver();
}

export {};
