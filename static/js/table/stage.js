// What the parts of one drawn table share: the view, the element behind each id, and the words.

import { art } from "../art.js";
import { el, fill, set } from "../dom.js";
import { namesOf } from "../names.js";
import { t } from "../texts.js";

/** @import { Text } from "../texts.js" */
/** @import { Card, Option, View } from "./types.js" */

export class Stage {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    /** @type {Map<string, HTMLElement>} Zones, slots, spots, places, boards and seats. */
    this.anchors = new Map();
    /** @type {Map<string, HTMLElement>} The cards that are drawn. */
    this.cards = new Map();
    /** @type {Map<string, HTMLElement>} */
    this.pieces = new Map();
    /** @type {Map<string, string>} Each zone's card back. */
    this.backs = new Map();
    /** @type {(() => void)[]} What each part does to catch up with the view. */
    this.drawers = [];
    /** @type {(() => void)[]} What they do next, which needs the page to be laid out. */
    this.fitters = [];
    /** @type {Map<string, Option>} */
    this.lit = new Map();
    /** @type {string[]} */
    this.selected = [];
    /** @type {string | null} The zone that is spread out in the tray. */
    this.spread = null;
    /** @type {Map<string, HTMLElement>} */
    this.cardsBefore = new Map();
  }

  /** Redraws every part. A card keeps its element for as long as some part asks for it. */
  draw() {
    this.cardsBefore = this.cards;
    this.cards = new Map();
    for (const drawer of this.drawers) drawer();
  }

  /** @param {string} id */
  find(id) {
    return this.cards.get(id) ?? this.pieces.get(id) ?? this.anchors.get(id);
  }

  /**
   * Makes an element the home of an id, for pieces to stand on and taps to land on.
   * @param {string} id
   * @param {string} name What a screen reader calls it.
   * @param {HTMLElement} element
   */
  anchor(id, name, element) {
    element.dataset.id = id;
    element.dataset.name = name;
    this.anchors.set(id, element);
    return element;
  }

  /**
   * A zone's listed cards, bottom or leftmost first.
   * @param {string} zone
   */
  cardsOf(zone) {
    const order = (/** @type {Card} */ card) =>
      typeof card.at === "number" ? card.at : Number(card.id.slice(1));
    return Object.values(this.view.zones[zone]?.cards ?? {}).sort((a, b) => order(a) - order(b));
  }

  /** @param {string} zone */
  countOf(zone) {
    const { count, cards = {} } = this.view.zones[zone] ?? {};
    return count ?? Object.keys(cards).length;
  }

  /**
   * The one element of a card.
   * @param {Card} card
   * @param {string} zone
   */
  card(card, zone) {
    const element =
      this.cards.get(card.id) ??
      this.cardsBefore.get(card.id) ??
      el(
        "button",
        { type: "button", class: "card", "data-tap": card.id },
        el("span", { class: "face" }),
      );
    const symbol = card.face ?? this.backOf(zone);
    if (element.dataset.symbol !== symbol && element.firstElementChild) {
      element.dataset.symbol = symbol;
      fill(element.firstElementChild, art(symbol));
    }
    set(element, "data-face", card.face);
    set(element, "data-up", card.up);
    set(element, "data-name", t(card.face ?? "face_down_card"));
    this.cards.set(card.id, element);
    return element;
  }

  /** @param {string} zone */
  backOf(zone) {
    return this.backs.get(zone) ?? "back";
  }

  /** The players' names by seat. Two people with one name are numbered. */
  get names() {
    return namesOf(this.view.table.seats);
  }

  /** @param {Text | undefined} text */
  say(text) {
    return text ? t(text.key, text, { names: this.names, seat: this.view.seat }) : "";
  }
}

/**
 * A card that is only a picture.
 * @param {string} symbol
 */
export function picture(symbol) {
  const face = el("span", { class: "face" }, art(symbol));
  return el("span", { class: "card", "data-symbol": symbol }, face);
}

/** @param {...(string | false | undefined)} words */
export function classes(...words) {
  return words.filter(Boolean).join(" ");
}
