// Runs in the page for `Player`. It only looks: the taps themselves come from the browser.

window.eyes = (() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const nameOf = ({ dataset }) => dataset.tap ?? `option ${dataset.option}`;

  /** A point where a finger would land on this element, and not on a card that overlaps it. */
  function pointOn(element) {
    const box = element.getBoundingClientRect();
    const shares = [0.5, 0.3, 0.7, 0.2, 0.8, 0.12, 0.88, 0.06, 0.94];
    const lands = (x, y) =>
      document.elementFromPoint(x, y)?.closest("[data-tap], [data-option]") === element;
    for (const down of shares) {
      for (const across of shares) {
        const x = Math.round(box.left + across * box.width);
        const y = Math.round(box.top + down * box.height);
        if (lands(x, y) && lands(x - 1, y) && lands(x + 1, y)) return [x, y];
      }
    }
    return null;
  }

  function look() {
    const prompt = document.querySelector(".match")?.dataset.prompt ?? null;
    const offered = prompt ? all("[data-tap].lit, [data-option]:not(:disabled)") : [];
    const page = document.documentElement;
    return {
      prompt,
      over: all(".result").length > 0,
      writing: all("form.write").length > 0,
      targets: Object.fromEntries(offered.map((element) => [nameOf(element), pointOn(element)])),
      scrolls: page.scrollWidth > innerWidth || page.scrollHeight > innerHeight,
    };
  }

  const isReachable = ({ targets }) => Object.values(targets).every(Boolean);
  const isReady = (sight) =>
    sight.over || sight.writing || (Object.keys(sight.targets).length > 0 && isReachable(sight));

  /** What is to be seen as soon as there is something to do, or once patience has run out. */
  async function waitToAct(patience) {
    const deadline = performance.now() + patience;
    for (;;) {
      const sight = look();
      if (isReady(sight) || performance.now() >= deadline) {
        return { ...sight, ready: isReady(sight) };
      }
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  }

  return { pointOn, waitToAct };
})();
