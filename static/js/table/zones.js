// Piles, rows and other players' fans.

import { avatar } from "../art.js";
import { arrange, el, set } from "../dom.js";
import { t } from "../texts.js";
import { classes, picture } from "./stage.js";

/** @import { Stage } from "./stage.js" */
/** @import { LayoutNode } from "./types.js" */

const MOST_BACKS_IN_A_FAN = 6;
const MOST_CARDS_IN_A_PILE = 3;

/**
 * @param {Stage} stage
 * @param {LayoutNode} node
 */
export function pile(stage, node) {
  const { element, cards, pictures } = zone(stage, node);
  if (node.browse) {
    const label = t("look_through", { zone: element.dataset.name });
    element.append(el("button", { class: "browse", "data-browse": node.id, "aria-label": label }));
  }
  stage.drawers.push(() => {
    const listed = stage.cardsOf(node.id).slice(-MOST_CARDS_IN_A_PILE);
    const count = stage.countOf(node.id);
    const top = stage.spread === node.id ? undefined : listed.pop();
    const below = listed.map((card) => card.face ?? stage.backOf(node.id));
    if (count && !top && !below.length) below.push(stage.backOf(node.id));
    arrange(cards, [...pictures(below), ...(top ? [stage.card(top, node.id)] : [])]);
    set(element, "data-thick", count > below.length + (top ? 1 : 0));
    set(element, "data-open", Boolean(top?.face ?? listed[0]?.face));
  });
  return element;
}

/**
 * @param {Stage} stage
 * @param {LayoutNode} node
 */
export function row(stage, node) {
  const { element, cards, pictures } = zone(stage, node);
  const bySeat = element.classList.contains("by-seat");
  const slots = Array.from({ length: node.slots ?? 0 }, (_, index) => {
    const slot = el("div", { class: "slot", "data-slot": index }, el("div", { class: "cards" }));
    const owner = bySeat && stage.view.table.seats[index];
    if (owner) slot.append(avatar(owner.avatar));
    const name = owner ? (stage.names[index] ?? "") : `${element.dataset.name} ${index + 1}`;
    return stage.anchor(`${node.id}:${index}`, name, slot);
  });
  set(element, "--slots", node.slots);
  cards.append(...slots);
  stage.drawers.push(() => {
    const listed = stage.cardsOf(node.id);
    slots.forEach((slot, index) => {
      const here = listed.filter((card, order) => (card.at ?? order) === index);
      arrange(
        /** @type {Element} */ (slot.firstChild),
        here.map((card) => stage.card(card, node.id)),
      );
    });
    if (slots.length) return;
    const unlisted = Array(stage.countOf(node.id) - listed.length).fill(stage.backOf(node.id));
    arrange(cards, [...pictures(unlisted), ...listed.map((card) => stage.card(card, node.id))]);
  });
  return element;
}

/**
 * Someone else's hand: backs and a count, and any card that the viewer has been shown.
 * @param {Stage} stage
 * @param {LayoutNode} node
 */
export function fan(stage, node) {
  const { element, cards, pictures } = zone(stage, { label: "hand", ...node });
  const label = t("look_through", { zone: t("hand") });
  element.append(el("button", { class: "browse", "data-browse": node.id, "aria-label": label }));
  stage.drawers.push(() => {
    const shown = stage.cardsOf(node.id).flatMap((card) => card.face ?? []);
    const hidden = Math.min(stage.countOf(node.id) - shown.length, MOST_BACKS_IN_A_FAN);
    const drawn = pictures([...Array(hidden).fill(stage.backOf(node.id)), ...shown.sort()]);
    drawn.forEach((card, index) => set(card, "--i", index));
    arrange(cards, drawn);
    set(element, "--drawn", drawn.length);
    set(element, "data-open", shown.length > 0);
  });
  return element;
}

/**
 * The frame that all three share: the cards, and a caption with the count.
 * @param {Stage} stage
 * @param {LayoutNode} node
 */
function zone(stage, node) {
  const name = t(node.label ?? "cards");
  const cards = el("div", { class: "cards" });
  const count = el("b", { class: "count" });
  const caption = el("div", { class: "caption" }, el("span", { class: "label" }, name), " ", count);
  const style = classes(
    "zone",
    node.kind,
    node.down && "down",
    node.slots !== undefined && "slotted",
    node.style,
  );
  const element = el("div", { class: style, role: "group", "aria-label": name }, cards, caption);
  stage.drawers.push(() => {
    const number = String(stage.countOf(node.id));
    if (count.textContent !== number) count.textContent = number;
    set(element, "--count", number);
    set(element, "data-count", number);
  });

  /** @type {HTMLElement[]} */
  let drawn = [];
  /** Pictures of these symbols, reusing the last ones. @param {string[]} symbols */
  const pictures = (symbols) => {
    const spare = drawn;
    return (drawn = symbols.map((symbol) => {
      const index = spare.findIndex((old) => old.dataset.symbol === symbol);
      return (index < 0 ? undefined : spare.splice(index, 1)[0]) ?? picture(symbol);
    }));
  };
  return { element: stage.anchor(node.id, name, element), cards, pictures };
}
