// The bar under a replay, and the keys that do the same.

import { icon } from "../art.js";
import { config } from "../config.js";
import { el, fill, set } from "../dom.js";
import { t } from "../texts.js";

/**
 * @typedef {object} Commands
 * @property {() => void} previous
 * @property {() => void} next
 * @property {() => void} toggle
 * @property {(move: number) => void} seek
 * @property {(seat: string) => void} lookFrom
 * @property {() => void} result
 */

export class Controls {
  /** @param {Commands} commands */
  constructor(commands) {
    this.commands = commands;
    const button = (
      /** @type {"previous" | "next" | "toggle" | "result"} */ action,
      /** @type {Parameters<typeof icon>[0]} */ picture,
    ) => {
      const label = t(`replay_${action}`);
      const attributes = { "data-action": action, "aria-label": label, title: label };
      return el("button", { ...attributes, onclick: () => commands[action]() }, icon(picture));
    };
    this.previous = button("previous", "back");
    this.toggle = button("toggle", "play");
    this.next = button("next", "forward");
    const result = button("result", "crown");
    result.append(el("span", {}, t("replay_result")));
    /** @type {HTMLInputElement} */
    this.slider = el("input", {
      type: "range",
      min: 0,
      max: 0,
      value: 0,
      "aria-label": t("replay_move"),
      oninput: () => commands.seek(this.slider.valueAsNumber),
    });
    this.counter = el("span", { class: "counter-of-moves" });
    /** @type {HTMLSelectElement} */
    this.seat = el(
      "select",
      {
        class: "picker",
        "aria-label": t("replay_view"),
        onchange: () => commands.lookFrom(this.seat.value),
      },
      el("option", { value: "all" }, t("replay_all_open")),
      config.replay.seats.map(({ name }, seat) => el("option", { value: seat }, name)),
    );
    this.element = el(
      "nav",
      { class: "controls", "aria-label": t("replay_controls") },
      el("div", { class: "track" }, this.slider, this.counter),
      this.seat,
      el("div", { class: "transport" }, this.previous, this.toggle, this.next),
      result,
    );
    addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {{move: number, last: number, playing: boolean, seat: string}} state */
  draw({ move, last, playing, seat }) {
    set(this.slider, "max", last);
    this.slider.value = String(move);
    set(this.slider, "--played", `${(100 * move) / (last || 1)}%`);
    set(this.slider, "aria-valuetext", t("replay_move_of", { move, last }));
    fill(this.counter, `${move} / ${last}`);
    this.seat.value = seat;
    set(this.previous, "aria-disabled", move === 0 && "true");
    set(this.next, "aria-disabled", move === last && "true");
    const label = t(playing ? "replay_pause" : "replay_toggle");
    if (this.toggle.title === label) return;
    for (const name of ["aria-label", "title"]) set(this.toggle, name, label);
    fill(this.toggle, icon(playing ? "pause" : "play"));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { commands } = this;
    const within = (/** @type {string} */ selector) =>
      event.target instanceof Element && event.target.closest(selector);
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (within("select, .log, .sheet:not(.result, .report)")) return;
    if (event.key === " " && within("button, summary")) return;
    const command = new Map([
      ["ArrowLeft", commands.previous],
      ["ArrowRight", commands.next],
      ["Home", () => commands.seek(0)],
      ["End", () => commands.seek(Infinity)],
      [" ", commands.toggle],
    ]).get(event.key);
    if (!command) return;
    event.preventDefault();
    command();
  }
}
