// The viewer's own hand, along the bottom of the screen.

import { arrange, el, set } from "../dom.js";
import { preference } from "../preferences.js";
import { t } from "../texts.js";

/** @import { Stage } from "./stage.js" */
/** @import { Card } from "./types.js" */

const LEAST_PIXELS_A_CARD = 32;
/** In a low hand the cards are small, and a second row would make them smaller still. */
const LEAST_SHARE_OF_HEIGHT = 0.4;
const MOST_ROWS = 3;

/** How a face such as `red-3` sorts. Faces with no number go last. */
export const HAND_ORDERS = {
  colour: (/** @type {string} */ face) => (/\d$/.test(face) ? face : `~${face}`),
  number: (/** @type {string} */ face) => (/\d$/.test(face) ? face.slice(-1) + face : `~${face}`),
  drawn: () => "",
};

export function handOrder() {
  const chosen = preference("hand");
  return chosen === "number" || chosen === "drawn" ? chosen : "colour";
}

/**
 * @param {Stage} stage
 * @param {string[]} zones Several are held as one hand.
 */
export function hand(stage, zones) {
  const cards = el("div", { class: "cards" });
  const element = el("div", { class: "hand", role: "group", "aria-label": t("your_hand") }, cards);
  for (const zone of zones) stage.anchor(zone, t("your_hand"), element);
  let room = new DOMRectReadOnly(0, 0, innerWidth, innerHeight);
  const draw = () => {
    const held = zones.flatMap((zone) =>
      sorted(stage.cardsOf(zone)).map((card) => stage.card(card, zone)),
    );
    const step = Math.min(LEAST_PIXELS_A_CARD, room.height * LEAST_SHARE_OF_HEIGHT);
    const fit = Math.max(1, Math.floor(room.width / step) - 1);
    const rows = Math.min(MOST_ROWS, Math.ceil(held.length / fit)) || 1;
    const across = Math.ceil(held.length / rows);
    held.forEach((card, index) => {
      set(card, "--i", index % across);
      set(card, "--row", Math.floor(index / across));
    });
    set(element, "--n", across || 1);
    set(element, "--rows", rows);
    set(element, "data-rows", rows);
    arrange(cards, held);
  };
  new ResizeObserver(([entry]) => {
    if (entry?.contentRect.height) room = entry.contentRect;
    if (element.isConnected) draw();
  }).observe(element);
  stage.drawers.push(draw);
  return element;
}

/** @param {Card[]} cards */
export function sorted(cards) {
  const key = HAND_ORDERS[handOrder()];
  return cards.sort((a, b) => {
    const [one, other] = [key(a.face ?? ""), key(b.face ?? "")];
    return Number(one > other) - Number(one < other);
  });
}
