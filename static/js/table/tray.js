// A zone spread out large over the table: to look through it, or to reach a card in it.

import { icon } from "../art.js";
import { arrange, el, set } from "../dom.js";
import { t } from "../texts.js";
import { sorted } from "./hand.js";

/** @import { Stage } from "./stage.js" */

const MOST_CARDS_IN_A_ROW = 6;
const MOST_CARDS_IN_SIGHT = 18;

export class Tray {
  /**
   * @param {Stage} stage
   * @param {() => void} redraw
   */
  constructor(stage, redraw) {
    this.stage = stage;
    /** @type {string | null} The zone that the player asked to see. */
    this.browsed = null;
    /** Whether the player has put away the cards on offer, to see the table under them. */
    this.isFolded = false;
    /** @type {string | undefined} The zone whose cards are on offer. */
    this.needed = undefined;
    this.title = el("b");
    this.cards = el("div", { class: "cards", tabindex: 0 });
    const fold = (/** @type {boolean} */ isFolded) => () => {
      this.browsed = null;
      this.isFolded = isFolded;
      redraw();
    };
    const close = el(
      "button",
      { class: "round", "data-action": "fold", "aria-label": t("close"), onclick: fold(true) },
      icon("close"),
    );
    this.unfold = el(
      "button",
      { class: "btn gold", "data-action": "unfold", onclick: fold(false) },
      t("show_cards"),
    );
    const header = el("header", {}, this.title, close);
    this.element = el("section", { class: "tray", hidden: true }, header, this.cards);
  }

  /** The button that brings back the cards on offer, while they are put away. */
  get opener() {
    return Boolean(this.needed) && this.stage.spread !== this.needed && this.unfold;
  }

  /** Spreads a zone out, or puts it away if it was. @param {string} zone */
  browse(zone) {
    this.isFolded = this.stage.spread === zone || zone !== this.needed;
    this.browsed = this.stage.spread === zone || zone === this.needed ? null : zone;
  }

  /** Decides what is spread out. Call it before the zones are drawn. */
  choose() {
    const { stage } = this;
    this.needed = Object.keys(stage.view.zones).find((zone) => this.hidesALitCard(zone));
    if (!this.needed) this.isFolded = false;
    if (this.browsed && !stage.cardsOf(this.browsed).length) this.browsed = null;
    stage.spread = (!this.isFolded && this.needed) || this.browsed;
  }

  /** @param {string} zone */
  hidesALitCard(zone) {
    const { stage } = this;
    const kind = stage.anchors.get(zone)?.classList;
    if (!kind?.contains("fan") && !kind?.contains("pile")) return false;
    const cards = stage.cardsOf(zone);
    if (kind.contains("pile")) cards.pop();
    return cards.some((card) => stage.lit.has(card.id));
  }

  draw() {
    const { stage } = this;
    const zone = stage.spread;
    this.element.hidden = !zone;
    if (!zone) return arrange(this.cards, []);
    const anchor = stage.anchors.get(zone);
    const owner = anchor?.closest(".rival")?.getAttribute("data-name");
    this.title.textContent = [owner, anchor?.dataset.name].filter(Boolean).join(" · ");
    set(this.element, "aria-label", this.title.textContent);
    const all = sorted(stage.cardsOf(zone));
    const offered = all.filter(({ id }) => stage.lit.has(id) || stage.selected.includes(id));
    // The rest of a large pile would push the cards on offer out of sight.
    const cards = offered.length && all.length > MOST_CARDS_IN_SIGHT ? offered : all;
    set(this.element, "data-many", cards.length > MOST_CARDS_IN_A_ROW);
    set(this.element, "data-crowded", cards.length > MOST_CARDS_IN_SIGHT);
    arrange(
      this.cards,
      cards.map((card) => stage.card(card, zone)),
    );
  }
}
