// For things that lie over the table, to find the spot where they hide least.

/**
 * Gives a function that says how bad it is to cover a box.
 * @param {Element} root
 * @param {Map<string, number>} worth How bad it is to cover a pixel of whatever a selector finds.
 * @param {number} [margin] Counted above and below the box.
 * @returns {(box: DOMRect) => number}
 */
export function costOfCovering(root, worth, margin = 0) {
  const obstacles = [...worth].flatMap(([selector, each]) =>
    [...root.querySelectorAll(selector)]
      .filter((element) => !element.closest(".bubble"))
      .map((element) => ({ box: element.getBoundingClientRect(), each })),
  );
  return (box) => obstacles.reduce((sum, it) => sum + overlap(box, it.box, margin) * it.each, 0);
}

/**
 * The area that two boxes share, counting a margin above and below the first.
 * @param {DOMRect} one
 * @param {DOMRect} other
 * @param {number} [margin]
 */
export function overlap(one, other, margin = 0) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const down = Math.min(one.bottom + margin, other.bottom) - Math.max(one.top - margin, other.top);
  return Math.max(0, across) * Math.max(0, down);
}

/**
 * @template T
 * @param {T[]} choices The first wins among equals.
 * @param {(choice: T) => number} cost
 */
export function cheapest(choices, cost) {
  const costs = choices.map(cost);
  return /** @type {T} */ (choices[costs.indexOf(Math.min(...costs))]);
}
