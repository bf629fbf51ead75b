// How the host runs the table: the same controls in the lobby and, in mid-match, in a sheet.

import { config } from "../config.js";
import { el } from "../dom.js";
import { t } from "../texts.js";
import { button } from "./parts.js";

/** @import { House } from "../table/types.js" */

/** Each setting's choices, with the usual one first. @type {Record<keyof House, any[]>} */
const SETTINGS = {
  slow: [false, true],
  turn_days: [0, 1, 2, 3, 7, 14],
  pace: ["normal", "relaxed", "brisk"],
  turn_seconds: [0, 15, 30, 60, 120],
  hints: [true, false],
  chat: [true, false],
  undo: [true, false],
  unrated: [false, true],
  locked: [false, true],
  listed: [false, true],
};

export class TableSettings {
  /** @param {(method: string, path: string, body?: object) => unknown} ask */
  constructor(ask) {
    const names = /** @type {(keyof House)[]} */ (Object.keys(SETTINGS));
    this.rows = names.map((name) => {
      const isSwitch = typeof SETTINGS[name][0] === "boolean";
      const control = isSwitch
        ? el("input", { type: "checkbox", role: "switch" })
        : el(
            "select",
            { class: "picker" },
            SETTINGS[name].map((value) => choice(name, value)),
          );
      control.dataset.house = name;
      control.addEventListener("change", () => {
        const value =
          control instanceof HTMLInputElement ? control.checked : JSON.parse(control.value);
        ask("PATCH", "", { house: { [name]: value } });
      });
      const words = el("span", {}, t(`house_${name}`), el("small", {}, t(`house_${name}_help`)));
      return { name, control, row: el("label", { class: "lobby-setting" }, words, control) };
    });
    this.relink = el(
      "div",
      { class: "lobby-setting" },
      el("span", {}, t("lobby_link"), el("small", {}, t("new_link_help"))),
      button("new-link", t("new_link"), () => ask("POST", "/link")),
    );
    this.element = el(
      "div",
      { class: "house" },
      this.rows.map(({ row }) => row),
      this.relink,
    );
  }

  /**
   * The host sees every setting, and the others those that are not as usual.
   * @param {{seat: number | null, table: {host: number | null, house: House, status: string}}} view
   */
  show({ seat, table }) {
    const hosting = seat !== null && seat === table.host;
    for (const { name, control, row } of this.rows) {
      const value = table.house[name];
      if (control instanceof HTMLInputElement) control.checked = value === true;
      else {
        control.value = JSON.stringify(value);
        // A script may have chosen a time that the menu lacks.
        if (control.selectedIndex < 0) control.append(choice(name, value, true));
      }
      control.disabled = !hosting;
      row.hidden = !hosting && value === SETTINGS[name][0];
      // A table has one kind of limit: in days if it is slow, and otherwise in seconds.
      if (name === (table.house.slow ? "turn_seconds" : "turn_days")) row.hidden = true;
      // The lobby has this one beside its invite.
      if (name === "listed") row.hidden ||= !config.listing || table.status === "lobby";
    }
    this.relink.hidden = !hosting;
    this.element.hidden = this.rows.every(({ row }) => row.hidden);
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function choice(name, value, selected = false) {
  const unit = name === "turn_days" ? "house_days" : "evening_seconds";
  const words = name === "pace" ? t(`pace_${value}`) : t(value ? unit : "no_timer", { n: value });
  return el("option", { value: JSON.stringify(value), selected }, words);
}
