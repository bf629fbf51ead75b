// Lowers a notice from the top of the table to where it hides least, while play goes on.

import { set } from "../dom.js";
import { cheapest, costOfCovering } from "./covering.js";

/** How bad it is to cover a pixel of each. A board's places may light up later. */
const WORTH = new Map([
  [".prompt, .lit, .actions > *, .hand, .near", 20],
  [".centre :is(.place, .slot)", 6],
  [".rival :is(.who, .name, .zone, .piece)", 4],
  [".centre :is([data-face], .piece), .top .piece", 2],
]);
const STEP_PX = 8;

/** Sets the notice's `--drop`. @param {HTMLElement} notice */
export function dropToClearSpot(notice) {
  set(notice, "--drop", null);
  const table = document.querySelector(".match:not([hidden])");
  if (!table) return;
  const { x, y, width, height, bottom } = notice.getBoundingClientRect();
  const steps = Math.max(0, (table.getBoundingClientRect().bottom - bottom) / STEP_PX);
  const drops = Array.from({ length: steps + 1 }, (_, step) => step * STEP_PX);
  const costOf = costOfCovering(table, WORTH);
  const drop = cheapest(drops, (px) => costOf(new DOMRect(x, y + px, width, height)));
  set(notice, "--drop", `${drop}px`);
}
