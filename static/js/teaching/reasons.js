// What the table and the lesson both do with a tap that cannot be used.

import { wiggle } from "../table/motion.js";
import { about } from "./about.js";
import { withSymbols } from "./symbols.js";

/** @import { Table } from "../table/table.js" */
/** @import { Text } from "../texts.js" */

/** Reasons that tell less than the thing's own caption does. */
const VAGUE = ["why_not_now", "why_usable"];

/**
 * The card, place, zone, piece or seat that a tap landed on. A badge on a card is part of the card.
 * @param {Element} target
 */
export function tappedThing(target) {
  const isControl = target.closest("button:not([data-tap]), .actions");
  const element = target.closest(".card[data-tap]") ?? target.closest("[data-id]");
  if (isControl || !(element instanceof HTMLElement) || !element.isConnected) return null;
  // Between the cards of a hand or the places of a board there is nothing to refuse.
  if (element.matches(".hand, .board, .spot")) return null;
  if (element.matches(".card")) wiggle(element);
  return { element, id: element.dataset.tap ?? element.dataset.id ?? "" };
}

/**
 * @param {Table} table
 * @param {HTMLElement} element
 * @param {Text} reason
 */
export function showReason(table, element, reason) {
  const stage = table.scene?.stage;
  if (!stage) return;
  const saysMore = !element.closest(".hand") && about(stage, element)?.lines.length;
  if (VAGUE.includes(reason.key) && saysMore) table.help.explain(element);
  else table.help.say(element, withSymbols(stage, reason));
}
