// Picking one of the 48 monsters: a colour, then a shape.

import { avatar } from "../art.js";
import { el, fill, set } from "../dom.js";
import { t } from "../texts.js";

const COLOURS = ["pink", "orange", "red", "blue", "green", "yellow", "purple", "black"];
const SHAPES = 6;

/** @param {number} monster */
export function colourOf(monster) {
  return Math.floor(monster / SHAPES);
}

/** @param {number} monster */
export function monsterName(monster) {
  return t(`lobby_names_${COLOURS[colourOf(monster)]}`).split(" ")[monster % SHAPES] ?? "";
}

export class MonsterPicker {
  /** @param {(monster: number) => unknown} pick */
  constructor(pick) {
    /** @type {number | null} */
    this.chosen = null;
    const button = (/** @type {string} */ action, /** @type {() => number} */ monster) =>
      el("button", { type: "button", "data-action": action, onclick: () => pick(monster()) });
    this.colours = COLOURS.map((name, colour) =>
      button(`colour-${name}`, () => this.inColour(colour)),
    );
    this.shapes = Array.from({ length: SHAPES }, (_, shape) =>
      button(`shape-${shape + 1}`, () => this.inShape(shape)),
    );
    const group = (/** @type {string} */ name, /** @type {HTMLElement[]} */ buttons) =>
      el(
        "div",
        { class: `monster-${name}s`, role: "group", "aria-label": t(`lobby_${name}`) },
        buttons,
      );
    this.shapeRow = group("shape", this.shapes);
    this.element = el("div", { class: "monsters" }, group("colour", this.colours), this.shapeRow);
  }

  /**
   * @param {number | null} chosen
   * @param {number[]} [taken] The colours that cannot be picked.
   */
  show(chosen, taken = []) {
    this.chosen = chosen;
    this.colours.forEach((button, colour) => {
      this.draw(button, this.inColour(colour), t(`lobby_colour_${COLOURS[colour]}`));
      button.disabled = taken.includes(colour);
    });
    this.shapeRow.hidden = chosen === null;
    if (chosen === null) return;
    this.shapes.forEach((button, shape) => {
      const monster = this.inShape(shape);
      this.draw(button, monster, monsterName(monster));
    });
  }

  /** @param {number} colour */
  inColour(colour) {
    return colour * SHAPES + ((this.chosen ?? colour) % SHAPES);
  }

  /** @param {number} shape */
  inShape(shape) {
    return colourOf(this.chosen ?? 0) * SHAPES + shape;
  }

  /**
   * @param {HTMLElement} button
   * @param {number} monster
   * @param {string} label
   */
  draw(button, monster, label) {
    if (button.dataset.monster !== String(monster)) fill(button, avatar(monster));
    set(button, "data-monster", monster);
    set(button, "aria-label", label);
    set(button, "aria-pressed", String(monster === this.chosen));
  }
}

/** Beside a newcomer's name field: picking a monster fills it in, unless they have typed. */
export class FirstMonster {
  /** @param {HTMLInputElement} name */
  constructor(name) {
    /** @type {number[]} */
    this.taken = [];
    let given = "";
    this.picker = new MonsterPicker((monster) => {
      if (["", given].includes(name.value.trim())) name.value = given = monsterName(monster);
      this.picker.show(monster, this.taken);
    });
    const samples = [2, 21, 24].map(avatar);
    this.element = el(
      "details",
      { class: "first-monster", ontoggle: () => this.show(this.taken) },
      el("summary", { "data-action": "pick-monster" }, samples, t("lobby_pick_monster")),
      this.picker.element,
    );
  }

  get chosen() {
    return this.picker.chosen;
  }

  /** @param {number[]} taken The colours that cannot be picked. */
  show(taken) {
    this.taken = taken;
    if (this.element.open) this.picker.show(this.chosen, taken);
  }
}
