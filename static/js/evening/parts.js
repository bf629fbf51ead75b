// Small things that the evening's panels share.

import { el } from "../dom.js";

/** @import { Child } from "../dom.js" */
/** @import { View } from "../table/types.js" */

export const loadCompany = () => import("./company.js");

/**
 * The view with whoever has left still in their seat, since the match and its result name them.
 * @param {View} view
 * @returns {View}
 */
export function withLeavers(view) {
  if (!view.table.left.length) return view;
  const seats = [...view.table.seats];
  const nobody = { player: null, bot: null, guardian: null, present: false, wins: 0 };
  for (const { seat, name, avatar } of view.table.left)
    seats[seat] = { ...nobody, ...seats[seat], name, avatar };
  return { ...view, table: { ...view.table, seats } };
}

/**
 * @param {string} action
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {string} [look]
 */
export function button(action, label, onclick, look = "plain") {
  return el("button", { class: `btn ${look}`, "data-action": action, onclick }, label);
}

/**
 * Makes a function that draws only when what it is given has changed, so that focus lasts.
 * @returns {(facts: unknown, draw: () => void) => void}
 */
export function whenChanged() {
  let drawnFor = "";
  return (facts, draw) => {
    const key = JSON.stringify(facts);
    if (key !== drawnFor) draw();
    drawnFor = key;
  };
}
