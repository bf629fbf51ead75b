// The table's size and variants: the host changes them, and everyone else reads them.

import { USUAL_BOT } from "../api.js";
import { config } from "../config.js";
import { el } from "../dom.js";
import { hasText, t } from "../texts.js";
import { isHost } from "./seats.js";

/** @typedef {import("./lobby.js").LobbyView} LobbyView */
/** @typedef {{seats?: number, options?: Record<string, boolean | number>}} Change */

// A bot that plays at random is for tests and benchmarks.
const LEVELS = config.bots.filter((level) => level !== "random");

export class Settings {
  /** @param {(change: Change) => unknown} change */
  constructor(change) {
    /** @type {Record<string, boolean | number>} */
    this.options = {};
    this.sizes = config.game.players.map((seats) =>
      el(
        "button",
        { class: "picker", "data-seats": seats, onclick: () => change({ seats }) },
        seats,
      ),
    );
    this.sizeRow = el(
      "div",
      { class: "lobby-setting", role: "group", "aria-label": t("lobby_players") },
      t("lobby_players"),
      el("div", {}, this.sizes),
    );
    this.variants = config.game.options.map((option) =>
      variant(option, (value) => change({ options: { ...this.options, [option.name]: value } })),
    );
    this.level = el(
      "select",
      { class: "picker" },
      LEVELS.map((level) =>
        el("option", { value: level, selected: level === USUAL_BOT }, t(`lobby_bot_${level}`)),
      ),
    );
    this.levelRow = el("label", { class: "lobby-setting" }, t("lobby_new_bots"), this.level);
    this.problem = el("p", { class: "problem", role: "alert" });
    this.element = el(
      "section",
      { class: "lobby-panel", "aria-label": t("lobby_settings") },
      this.sizeRow,
      this.problem,
      this.levelRow,
      this.variants.map(({ row }) => row),
    );
  }

  /** @param {LobbyView} view */
  show(view) {
    const { table } = view;
    const hosting = isHost(view);
    const people = table.seats.filter((occupant) => occupant && !occupant.bot).length;
    this.options = table.options;
    for (const button of this.sizes) {
      const size = Number(button.dataset.seats);
      button.setAttribute("aria-pressed", String(size === table.seats.length));
      button.disabled = size < people;
    }
    this.sizeRow.hidden = !hosting;
    this.levelRow.hidden = !hosting;
    for (const { option, row, control } of this.variants) {
      const value = table.options[option.name] ?? option.default;
      if (control instanceof HTMLInputElement) control.checked = value === true;
      else control.selectedIndex = option.choices.indexOf(value);
      control.disabled = !hosting;
      row.hidden = !hosting && value === false;
    }
    this.element.hidden = !hosting && this.variants.every(({ row }) => row.hidden);
  }
}

/**
 * A switch for a variant that is on or off, and a menu for any other.
 * @param {import("../config.js").GameOption} option
 * @param {(value: boolean | number) => unknown} choose
 */
function variant(option, choose) {
  const key = `option_${option.name}`;
  const control =
    typeof option.default === "boolean"
      ? el("input", { type: "checkbox", role: "switch" })
      : el(
          "select",
          { class: "picker" },
          option.choices.map((choice) =>
            el("option", {}, hasText(`${key}_${choice}`) ? t(`${key}_${choice}`) : String(choice)),
          ),
        );
  control.dataset.variant = option.name;
  control.addEventListener("change", () =>
    choose(
      control instanceof HTMLInputElement
        ? control.checked
        : (option.choices[control.selectedIndex] ?? option.default),
    ),
  );
  const words = el("span", {}, t(key), el("small", {}, t(`${key}_help`)));
  return { option, control, row: el("label", { class: "lobby-setting" }, words, control) };
}
