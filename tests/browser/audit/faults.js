// Runs in the page, after eyes.js. Each check returns sentences that say what is wrong.

window.audit = (() => {
  const CONTROLS = "button, summary, a[href], input, select";
  /** What a player must be able to see. */
  const NEEDED = `.card, .piece > .body, .portrait, .name, .caption, .place, .prompt, .btn, .round,
    .bar h1, .log, .holdup, .tray`;
  /** Things in one part may overlap, as the cards of a hand do. Two parts may not. */
  const PARTS = `.seat, .top, .centre, .hand, .open-hands, .actions, .prompt, .bar, .log, .tray,
    .match > .holdup`;
  const WORDS = ".btn, .prompt, .name, .sheet .player, .piece > .body, .bar h1";
  const INNER = ".words, [role=status]";
  const NAMES = ".name, .sheet .player";
  const LEAST_TARGET_PX = 24;
  const LEAST_AREA = 16 * 16;
  const MOST_COVERED = 0.3;
  /** Nine letters and the dots take the room of a name of ten. */
  const leastLetters = () => (innerWidth < 360 ? 5 : 9);
  /** On a screen this wide and high, there is room for every name. */
  const ROOMY = "(min-width: 700px) and (min-height: 700px)";

  const boxOf = (element) => element.getBoundingClientRect();
  const area = ({ width, height }) => width * height;
  const scope = () => document.querySelector(".sheet") ?? document.querySelector(".match");
  const all = (selector) => [...scope().querySelectorAll(selector)].filter(isSeen);

  function isSeen(element) {
    const { width, height } = boxOf(element);
    const options = { visibilityProperty: true };
    if (width < 2 || height < 2 || !element.checkVisibility(options)) return false;
    for (let each = element; each !== scope(); each = each.parentElement)
      if (getComputedStyle(each).opacity === "0") return false;
    return true;
  }

  function shared(a, b) {
    const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
    const [right, bottom] = [Math.min(a.right, b.right), Math.min(a.bottom, b.bottom)];
    return new DOMRect(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
  }

  const scrollerOf = (element) =>
    element.parentElement.closest(".grows > .viewport, .tray > .cards, .sheet-body, .log ol");

  /** What is left of its box inside the parts of the table that scroll or clip. */
  function shownBox(element) {
    let box = element.matches("h1") ? inkOf(element) : boxOf(element);
    for (let above = element.parentElement; !above.matches(".match"); above = above.parentElement)
      if (getComputedStyle(above).overflow !== "visible") box = shared(box, boxOf(above));
    return box;
  }

  /** A short selector that finds it in a theme. */
  function describe(element) {
    const own = element.matches(".body, .target") ? element.parentElement : element;
    const classes = (each) => [...each.classList].filter((word) => word !== "lit").slice(0, 3);
    const home = own.parentElement.closest("[data-id]:not(.place, .slot, .seat, .hand)");
    const path = new Set(
      [own.closest(`${PARTS}, .score-sheet, .standings`), home, own].filter(Boolean),
    );
    const selectors = [...path].map((each) => `.${classes(each).join(".") || each.localName}`);
    const { action } = own.dataset;
    return selectors.join(" ") + (action ? `[${action}]` : "");
  }

  const isIdle = (control) =>
    control.matches('.card[aria-disabled]:not(.hand *), .browse, [tabindex="-1"]:not(.card)');

  /** Its middle and the four points half way to its edges are all its own. */
  function isClear(control) {
    const { x, y, width, height } = boxOf(control);
    const hit = (across, down) =>
      control.contains(document.elementFromPoint(x + across * width, y + down * height));
    return hit(0.5, 0.5) && [0.25, 0.75].every((share) => hit(share, 0.5) && hit(0.5, share));
  }

  /** Whatever a closable tray lies over is one tap away. */
  function isUnderTray(element) {
    const tray = all(".tray").find((each) => each.querySelector("header button:not([hidden])"));
    return tray && !tray.contains(element) && area(shared(boxOf(tray), boxOf(element))) > 0;
  }

  function* unreachable() {
    for (const control of all(CONTROLS).filter((each) => !isIdle(each) && !isUnderTray(each))) {
      const mayOverlap = control.matches("[data-tap]") || scrollerOf(control);
      if (!(mayOverlap ? window.eyes.reach(control) : isClear(control)))
        yield `cannot be hit: ${describe(control)}`;
      const { width, height } = boxOf(control);
      if (control.matches(".lit, .btn, .round") && Math.min(width, height) < LEAST_TARGET_PX - 0.5)
        yield `too small to tap: ${describe(control)}`;
    }
  }

  /** A rival's cards and those on a board are small by design, and a press enlarges them. */
  function* tiny() {
    for (const card of all(".card[data-face]:not(.rival *, .place *, .open-hands *)"))
      if (boxOf(card).width < LEAST_TARGET_PX - 0.5) yield `too small to read: ${describe(card)}`;
  }

  function* offScreen() {
    const match = document.querySelector(".match");
    const { x, y } = boxOf(match);
    const { clientLeft, clientTop, clientWidth, clientHeight } = match;
    const screen = new DOMRect(x + clientLeft, y + clientTop, clientWidth, clientHeight);
    for (const element of all(NEEDED).filter((each) => !scrollerOf(each))) {
      const box = shownBox(element);
      const seen = shared(box, screen);
      if (Math.max(box.width - seen.width, box.height - seen.height) > 3)
        yield `off the screen: ${describe(element)}`;
    }
  }

  function* covered() {
    const things = all(NEEDED)
      .filter((each) => !isUnderTray(each) && !each.matches(".blank, .blank .place, .grows .place"))
      .map((element) => ({ element, part: element.closest(PARTS), box: shownBox(element) }));
    for (const [index, one] of things.entries())
      for (const other of things.slice(index + 1)) {
        // A sliver at the edge of a board that scrolls counts as a small thing.
        const least = Math.max(Math.min(area(one.box), area(other.box)), LEAST_AREA);
        if (one.part !== other.part && area(shared(one.box, other.box)) > least * MOST_COVERED)
          yield `overlap: ${describe(one.element)} and ${describe(other.element)}`;
      }
  }

  /** The box round an element's words, whether or not they are clipped. */
  function inkOf(element) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const boxes = [];
    while (walker.nextNode()) {
      const range = new Range();
      range.selectNode(walker.currentNode);
      if (isSeen(walker.currentNode.parentElement)) boxes.push(boxOf(range));
    }
    if (!boxes.length) return new DOMRect();
    const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
    const [right, bottom] = ["right", "bottom"].map((side) =>
      Math.max(...boxes.map((box) => box[side])),
    );
    return new DOMRect(left, top, right - left, bottom - top);
  }

  function* spilt() {
    // A pawn's number hangs from it, and a piece with no words has nothing to spill.
    const hasWords = (each) => !each.matches(".body") || each.querySelector(".words");
    for (const element of all(WORDS).filter(hasWords)) {
      const [box, ink] = [boxOf(element), inkOf(element.querySelector(INNER) ?? element)];
      const inside = shared(box, ink);
      if (element.matches(NAMES) && getComputedStyle(element).overflowX !== "visible") {
        const { paddingLeft, paddingRight } = getComputedStyle(element);
        const room = box.width - parseFloat(paddingLeft) - parseFloat(paddingRight);
        const share = Math.min(room / ink.width, element.clientHeight / element.scrollHeight + 0.1);
        const letters = element.textContent.trim().length * share - 1;
        if (share < 0.995 && (letters < leastLetters() || matchMedia(ROOMY).matches))
          yield `name cut short: ${describe(element)}`;
      } else {
        const beyond = [ink.width - inside.width, ink.height - inside.height];
        if (getComputedStyle(element).writingMode !== "horizontal-tb") beyond.reverse();
        // A font's box is taller than its letters.
        if (beyond[0] > 2 || beyond[1] > 6) yield `text leaves its box: ${describe(element)}`;
      }
    }
  }

  function* misplacedShouts() {
    for (const shout of all(".shout")) {
      const seat = document.querySelector(`.rival[data-seat="${shout.dataset.seat}"]`);
      const { x, y, width, height } = boxOf(shout);
      if (seat && !area(shared(new DOMRect(x, y + height / 2, width, 1), boxOf(seat))))
        yield `shout on the wrong seat: ${shout.dataset.seat}`;
    }
  }

  function faults() {
    const page = document.documentElement;
    const scrolls = page.scrollWidth > innerWidth || page.scrollHeight > innerHeight;
    const found = [...offScreen(), ...covered(), ...spilt(), ...tiny(), ...unreachable()];
    found.push(...misplacedShouts());
    return [...new Set(scrolls ? ["the page scrolls", ...found] : found)];
  }

  const tried = new Set();

  /** Something offered, of a kind that has not been tried with the keyboard yet. */
  function nextToFocus() {
    const control = all("[data-tap].lit, [data-option]").find(
      (each) => !tried.has(describe(each)) && window.eyes.reach(each),
    );
    if (!control) return null;
    tried.add(describe(control));
    document.activeElement.blur();
    window.toFocus = control;
    const { x, y, width, height } = boxOf(control);
    const around = new DOMRect(x - 10, y - 10, width + 20, height + 20);
    const clip = shared(around, new DOMRect(0, 0, innerWidth, innerHeight)).toJSON();
    return { name: describe(control), clip, outline: 2 * (width + height) };
  }

  /** How many pixels differ plainly between two PNG pictures, given in base 64. */
  async function changedPixels(pictures) {
    const [before, after] = await Promise.all(pictures.map(pixelsOf));
    let changed = 0;
    for (let at = 0; at < before.length; at += 4) {
      const steps = [0, 1, 2].map((colour) => Math.abs(before[at + colour] - after[at + colour]));
      if (steps[0] + steps[1] + steps[2] > 200) changed++;
    }
    return changed;
  }

  async function pixelsOf(picture) {
    const bytes = Uint8Array.from(atob(picture), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return canvas.getImageData(0, 0, image.width, image.height).data;
  }

  return { faults, nextToFocus, changedPixels };
})();
