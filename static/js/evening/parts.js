// Small things that the evening's panels share.

import { el } from "../dom.js";

/** @import { Child } from "../dom.js" */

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
