// On every page: whatever has just appeared under the last tap ignores taps for a moment. The
// second half of a double tap was not meant for it. Keys, and taps elsewhere, are never held back.

const GUARD_MS = /** @type {{tapGuardMs?: number}} */ (window).tapGuardMs ?? 400;
/** How far the second tap of a double tap may land from the first. */
const NEAR_PX = 24;
/** A tap this close is on the same spot, even if a neighbour has slid there since. */
const SAME_PX = 10;
/** How long a slow network may take to put something under the finger. */
const WATCH_MS = 2000;
const LOOK_EVERY_MS = 100;
const STORED = "tavolata.last-tap";
const CONTROLS = "a, button, label, summary, input, select";

/** @typedef {{x: number, y: number, at: number}} Tap */

/**
 * With when each thing was first seen under it, and what lay round it when it was made.
 * @type {(Tap & {since: Map<Element | null, number>, around: (Element | null)[]}) | null}
 */
let last = null;
let looking = 0;

/** What a tap on this element is meant for. @param {Element} element */
function meant(element) {
  // An `unlit` piece looks the same before it gets its button. A label passes its tap on.
  const label = element instanceof HTMLInputElement && element.labels?.[0];
  return element.closest(".unlit") ?? (label || element.closest(CONTROLS)) ?? element;
}

/**
 * @param {number} x
 * @param {number} y
 */
function meantAt(x, y) {
  const element = document.elementFromPoint(x, y);
  return element && meant(element);
}

/**
 * @param {Tap} tap
 * @param {Element} [target] What it hit, if that is on this page.
 */
function watch(tap, target) {
  const steps = target ? [-NEAR_PX, 0, NEAR_PX] : [];
  const around = steps.flatMap((x) => steps.map((y) => meantAt(tap.x + x, tap.y + y)));
  /** @type {Map<Element | null, number>} */
  const since = new Map(target ? [[target, 0]] : []);
  last = { ...tap, since, around };
  clearInterval(looking);
  looking = setInterval(() => {
    const there = meantAt(tap.x, tap.y);
    if (!since.has(there)) since.set(there, Date.now());
    if (Date.now() - tap.at > WATCH_MS) clearInterval(looking);
  }, LOOK_EVERY_MS);
}

/**
 * @param {Tap} tap
 * @param {Element} target
 */
function isTooSoon({ x, y, at }, target) {
  if (!last) return false;
  const distance = Math.hypot(x - last.x, y - last.y);
  if (distance > NEAR_PX || (distance > SAME_PX && last.around.includes(target))) return false;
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
  } else watch(tap, target);
}

/** The tap may have led to this page, and the next may lead to another. */
function carryOver() {
  try {
    const tap = JSON.parse(sessionStorage.getItem(STORED) ?? "null");
    if (tap && Date.now() - tap.at < WATCH_MS) watch(tap);
    addEventListener("pagehide", () =>
      sessionStorage.setItem(STORED, JSON.stringify(last, ["x", "y", "at"])),
    );
  } catch {
    // With no storage, each page guards only its own taps.
  }
}

if (GUARD_MS) {
  addEventListener("click", guard, { capture: true });
  carryOver();
}

export {};
