// Grids, paths and graphs: places at coordinates, with the cards that lie on them.

import { art } from "../art.js";
import { arrange, el, fill, set, svg } from "../dom.js";
import { t } from "../texts.js";
import { Lens } from "./lens.js";
import { classes } from "./stage.js";

/** @import { Stage } from "./stage.js" */
/** @import { LayoutNode, Place } from "./types.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** A board lies on its side only if that makes it plainly larger. */
const LEAST_GAIN_TO_TURN = 1.15;

const SIDES = /** @type {const} */ ([
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
]);

export class Board {
  /**
   * @param {Stage} stage
   * @param {LayoutNode} node
   * @param {boolean} fills Whether it takes all the room there is. If not, CSS sets `--cell`.
   * @param {(node: LayoutNode) => HTMLElement} build Draws what a place holds.
   */
  constructor(stage, node, fills, build) {
    this.stage = stage;
    this.node = node;
    this.build = build;
    /** @type {Map<string, {place: Place, element: HTMLElement, cards: HTMLElement}>} */
    this.places = new Map();
    this.flipped = node.upside_down_for?.includes(stage.view.seat ?? -1) ?? false;
    this.turned = false;
    /** How many places have been given their position. */
    this.positioned = 0;
    /** @type {string[]} The places that a growing board keeps in sight. */
    this.inFocus = [];
    this.room = { width: 0, height: 0 };
    this.links = svg("svg", { class: "links", preserveAspectRatio: "none", "aria-hidden": "true" });
    this.surface = el("div", { class: "surface" }, el("div", { class: "ground" }), this.links);
    this.viewport = el("div", { class: "viewport" }, this.surface);
    const style = classes("board", fills && "fills", node.grows && "grows", node.style);
    this.element = el("div", { class: style, "--aspect": node.cell ?? 1 }, this.viewport);
    this.lens = node.grows ? new Lens(this.element, this.viewport, () => this.position()) : null;
    stage.anchor(node.id, t("board"), this.element);
    if (node.cards) stage.anchors.set(node.cards, this.element);
    for (const place of node.places ?? []) this.add(place);
    this.position();
    stage.drawers.push(() => this.draw());
    if (this.lens) stage.fitters.push(() => this.lookAtNews());
    if (!fills) return;
    new ResizeObserver(() => this.measure()).observe(this.viewport);
    // The first cards fly in before the observer has spoken.
    stage.fitters.push(() => this.room.width || this.measure());
  }

  /** @param {Place} place */
  add(place) {
    const name = this.stage.say(place.label) || place.id;
    const cards = el("div", { class: "cards" });
    const print = [place.art?.split(" ").map((symbol) => art(symbol)) ?? [], place.caption].flat();
    const element = el(
      "div",
      { class: classes("place", place.style), role: "group", "aria-label": name },
      (place.art || place.caption) && el("span", { class: "print", "aria-hidden": "true" }, print),
      cards,
      place.holds && this.build(place.holds),
    );
    this.places.set(place.id, { place, element, cards });
    this.surface.append(this.stage.anchor(place.id, name, element));
  }

  draw() {
    const zone = this.node.cards;
    const listed = zone ? this.stage.cardsOf(zone) : [];
    if (this.node.grows) this.grow(listed.map((card) => String(card.at)));
    if (!zone) return;
    /** @type {Map<unknown, typeof listed>} */
    const byPlace = new Map();
    for (const card of listed) byPlace.set(card.at, [...(byPlace.get(card.at) ?? []), card]);
    for (const [id, { element, cards }] of this.places) {
      const here = byPlace.get(id) ?? [];
      arrange(
        cards,
        here.map((card) => this.stage.card(card, zone)),
      );
      set(element, "data-cards", here.length);
    }
  }

  /** The places that options and pieces name. */
  pointedAt() {
    const { prompt, pieces } = this.stage.view;
    const taps = prompt?.options.flatMap((option) => option.taps) ?? [];
    return [...taps, ...Object.values(pieces).map((piece) => piece.at)];
  }

  /**
   * Gives a growing board its new places, with a margin round its cards.
   * @param {string[]} occupied The places of its cards, the newest last.
   */
  grow(occupied) {
    const margin = occupied
      .flatMap(pointOf)
      .flatMap(({ x, y }) => SIDES.map(([across, down]) => ({ x: x + across, y: y + down })));
    for (const { x, y } of [...[...occupied, ...this.pointedAt()].flatMap(pointOf), ...margin]) {
      const id = `${x},${y}`;
      if (!this.places.has(id)) this.add({ id, x, y });
    }
    const lit = [...this.stage.lit.keys()].filter((id) => this.places.has(id));
    this.inFocus = lit.length ? lit : occupied.slice(-1);
  }

  /** Makes room for a growing board's new places, and looks at what is lit. */
  lookAtNews() {
    if (this.places.size > this.positioned) this.lens?.holdStill(() => this.position());
    this.lens?.follow(this.inFocus.flatMap((id) => this.places.get(id)?.element ?? []));
  }

  measure() {
    this.room = { width: this.viewport.offsetWidth, height: this.viewport.offsetHeight };
    const { width, height } = this.upright;
    const gain = this.cellFor(height, width) / this.cellFor(width, height);
    this.turned = Boolean(this.node.turns) && gain > LEAST_GAIN_TO_TURN;
    this.position();
    this.lens?.reveal();
  }

  get upright() {
    return bounds([...this.places.values()].map(({ place }) => boxOf(place)));
  }

  /**
   * The width of the largest cell of which so many fit in the room.
   * @param {number} columns
   * @param {number} rows
   */
  cellFor(columns, rows) {
    return Math.min(this.room.width / columns, (this.room.height / rows) * (this.node.cell ?? 1));
  }

  position() {
    const { upright } = this;
    const whole = this.orient(upright, upright);
    for (const { place, element } of this.places.values()) {
      const box = this.orient(boxOf(place), upright);
      for (const [name, value] of Object.entries(box)) set(element, `--${name}`, value);
    }
    this.positioned = this.places.size;
    set(this.element, "--columns", whole.width);
    set(this.element, "--rows", whole.height);
    set(this.element, "--turn", `${(this.turned ? 90 : 0) + (this.flipped ? 180 : 0)}deg`);
    set(this.element, "data-turned", this.turned);
    set(this.element, "data-flipped", this.flipped);
    this.drawLinks(upright, whole);
    if (!this.room.width) return;
    const fitting = this.cellFor(whole.width, whole.height);
    set(this.element, "--cell", `${Math.floor(this.lens?.cell(fitting) ?? fitting)}px`);
  }

  /**
   * @param {Box} upright
   * @param {Box} whole
   */
  drawLinks(upright, whole) {
    const centre = (/** @type {string} */ id) => {
      const place = this.places.get(id)?.place ?? { id, x: 0, y: 0 };
      const box = this.orient(boxOf(place), upright);
      return `${box.x + box.width / 2} ${box.y + box.height / 2}`;
    };
    const d = this.node.links?.map(([from, to]) => `M${centre(from)}L${centre(to)}`).join("");
    set(this.links, "viewBox", `0 0 ${whole.width} ${whole.height}`);
    fill(this.links, d && ["edge", "way"].map((style) => svg("path", { class: style, d })));
  }

  /**
   * Where a box of the upright board is drawn for this viewer, on this screen.
   * @param {Box} box
   * @param {Box} whole
   * @returns {Box}
   */
  orient(box, whole) {
    const { width, height } = box;
    let [x, y] = [box.x - whole.x, box.y - whole.y];
    if (this.flipped) [x, y] = [whole.width - x - width, whole.height - y - height];
    if (!this.turned) return { x, y, width, height };
    return { x: whole.height - y - height, y: x, width: height, height: width };
  }
}

/** The point that an id such as `2,-1` names, if it names one. @param {string} id */
function pointOf(id) {
  const [, x, y] = /^(-?\d+),(-?\d+)$/.exec(id) ?? [];
  return x && y ? [{ x: Number(x), y: Number(y) }] : [];
}

/** @param {Place} place */
function boxOf({ x, y, size: [width, height] = [1, 1] }) {
  return { x, y, width, height };
}

/** @param {Box[]} boxes */
function bounds(boxes) {
  if (!boxes.length) return { x: 0, y: 0, width: 1, height: 1 };
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) - y;
  return { x, y, width, height };
}
