// Playing by keyboard: Tab or an arrow reaches what is lit, and the arrows move among it.

const OFFERED = "[data-tap].lit, [data-tap][aria-pressed], [data-option], .actions .undo";
/** These have their own use for the arrow keys. */
const SELF_RELIANT = "input, select, textarea, .sheet, .log";
/** The arrows pan it while it has the focus itself. */
const PANNED = ".viewport";
const STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowUp", -1],
  ["ArrowRight", 1],
  ["ArrowDown", 1],
]);

export class Keyboard {
  /**
   * @param {HTMLElement} main
   * @param {HTMLElement} line The prompt's line, where the focus rests between moves.
   */
  constructor(main, line) {
    this.main = main;
    this.line = line;
    /** @type {{element: Element, offered: boolean} | null} The focus before a drawing. */
    this.held = null;
    line.tabIndex = -1;
    document.addEventListener("keydown", (event) => this.press(event));
  }

  get offered() {
    const found = /** @type {HTMLElement[]} */ ([...this.main.querySelectorAll(OFFERED)]);
    return found.filter((element) => element.getClientRects().length > 0);
  }

  /** Call it before a drawing, and `restoreFocus` afterwards: a move may take the focus away. */
  noteFocus() {
    const element = document.activeElement;
    if (element && this.main.contains(element))
      this.held ??= { element, offered: element.matches(OFFERED) };
  }

  restoreFocus() {
    if (!this.held) return;
    const { element, offered } = this.held;
    this.held = null;
    const spent = offered && element === document.activeElement && !element.matches(OFFERED);
    if (spent || document.activeElement === document.body) this.rest();
  }

  /**
   * Call it when an answer is sent. These buttons will go, and taking one away with the focus on
   * it makes the browser style the table in the middle of its drawing.
   */
  letGo() {
    if (document.activeElement?.matches(".target, .actions > *")) this.rest();
  }

  rest() {
    this.line.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, target } = event;
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (modified || !(target instanceof Element) || target.closest(SELF_RELIANT)) return;
    if (target.matches(PANNED)) return;
    const atRest = target === this.line || target === document.body;
    const step = key === "Tab" && atRest ? 1 : STEPS.get(key);
    const next = step && this.after(target, step, key === "ArrowUp" || key === "ArrowDown");
    if (!next) return;
    event.preventDefault();
    next.focus({ preventScroll: !next.closest(".tray, .actions, .grows") });
  }

  /**
   * Left and right go round everything. Up and down go to the nearest that way, if there is one.
   * @param {Element} from
   * @param {number} step
   * @param {boolean} vertical
   */
  after(from, step, vertical) {
    const { offered } = this;
    if (step < 0) offered.reverse();
    const place = offered.findIndex((element) => element === from);
    const nearest = vertical && place >= 0 && nearestInColumn(from, offered, step);
    return nearest || offered[(place + 1) % offered.length];
  }
}

/**
 * @param {Element} from
 * @param {HTMLElement[]} others
 * @param {number} step 1 for down.
 */
function nearestInColumn(from, others, step) {
  const here = from.getBoundingClientRect();
  const ways = others.map((element) => {
    const there = element.getBoundingClientRect();
    return { element, along: (there.y - here.y) * step, across: Math.abs(there.x - here.x) };
  });
  return ways
    .filter(({ along }) => along > here.height / 3)
    .sort((a, b) => a.along + 2 * a.across - (b.along + 2 * b.across))[0]?.element;
}
