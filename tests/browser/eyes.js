// Runs in the page for `Player`. It only looks: the taps themselves come from the browser.

window.eyes = (() => {
  const OFFERED = "[data-tap].lit, [data-option]:not(:disabled)";
  const TAPPABLE = "[data-tap], [data-option], [data-action]";
  const all = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const nameOf = ({ dataset }) => dataset.tap ?? `option ${dataset.option}`;

  /** A point where a finger would land on this element, and not on a card that overlaps it. */
  function pointOn(element) {
    const box = element.getBoundingClientRect();
    const shares = [0.5, 0.3, 0.7, 0.2, 0.8, 0.12, 0.88, 0.06, 0.94];
    const control = element.matches(TAPPABLE) ? TAPPABLE : element.localName;
    const lands = (x, y) => document.elementFromPoint(x, y)?.closest(control) === element;
    for (const down of shares) {
      for (const across of shares) {
        const x = Math.round(box.left + across * box.width);
        const y = Math.round(box.top + down * box.height);
        if (lands(x, y) && lands(x - 1, y) && lands(x + 1, y)) return [x, y];
      }
    }
    return null;
  }

  /** The same, after swiping to it if it lies in a part of the table that scrolls. */
  function reach(element) {
    if (!element) return null;
    const point = pointOn(element);
    if (point) return point;
    for (let box = element.parentElement; box; box = box.parentElement) {
      if (!/auto|scroll/.test(getComputedStyle(box).overflow)) continue;
      element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
      return pointOn(element);
    }
    return null;
  }

  function look() {
    const prompt = document.querySelector(".match")?.dataset.prompt ?? null;
    const offered = prompt ? all(OFFERED) : [];
    const page = document.documentElement;
    return {
      prompt,
      over: all(".result").length > 0,
      writing: Boolean(prompt) && all("form.write").length > 0,
      reading: all(".sheet.report").length > 0,
      targets: offered.map(nameOf),
      covered: offered.filter((element) => !reach(element)).map(nameOf),
      scrolls: page.scrollWidth > innerWidth || page.scrollHeight > innerHeight,
    };
  }

  const isReady = ({ over, writing, reading, targets, covered }) =>
    over || writing || reading || (targets.length > 0 && covered.length === 0);

  /** What is to be seen as soon as there is something to do, or once patience has run out. */
  async function waitToAct(patience) {
    const deadline = performance.now() + patience;
    for (;;) {
      const sight = look();
      // A tap is drawn a frame later, and until then there is no telling what it did.
      const isDrawn = !document.querySelector(".match[aria-busy]");
      if (isDrawn && (isReady(sight) || performance.now() >= deadline)) {
        return { ...sight, ready: isReady(sight) };
      }
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  }

  function pointTo(name) {
    const element = all(OFFERED).find((each) => nameOf(each) === name);
    return element ? reach(element) : null;
  }

  /** The offered thing that has the keyboard's focus, if one has. */
  const focused = () =>
    document.activeElement.matches(OFFERED) ? nameOf(document.activeElement) : null;

  return { reach, pointTo, waitToAct, focused };
})();
