// The control for one of a game's options.

import { el } from "../dom.js";
import { optionWords, valueWords } from "../site/house-rules.js";

/**
 * A switch for an option that is on or off, and a menu for any other.
 * @param {import("../config.js").GameOption} option
 * @param {(value: boolean | number) => unknown} choose
 */
export function optionRow(option, choose) {
  const control =
    typeof option.default === "boolean"
      ? el("input", { type: "checkbox", role: "switch" })
      : el(
          "select",
          { class: "picker" },
          option.choices.map((choice) => el("option", {}, valueWords(option, choice))),
        );
  control.dataset.variant = option.name;
  control.addEventListener("change", () =>
    choose(
      control instanceof HTMLInputElement
        ? control.checked
        : (option.choices[control.selectedIndex] ?? option.default),
    ),
  );
  const row = el("label", { class: "lobby-setting" }, optionWords(option), control);

  /** @param {import("../site/house-rules.js").Options} options */
  function show(options) {
    const value = options[option.name] ?? option.default;
    if (control instanceof HTMLInputElement) control.checked = value === true;
    else control.selectedIndex = option.choices.indexOf(value);
    return value;
  }
  return { control, row, show };
}
