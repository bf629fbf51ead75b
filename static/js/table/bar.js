// The bar above the table: the menu, the rules and the sound.

import { icon } from "../art.js";
import { config } from "../config.js";
import { el, fill, set } from "../dom.js";
import { prefer, preference } from "../preferences.js";
import { rulesAddress } from "../site/house-rules.js";
import { languagePicker } from "../site/language.js";
import { t } from "../texts.js";
import { HAND_ORDERS, handOrder } from "./hand.js";
import { isMuted, toggleSound } from "./sound.js";

/** @import { Child } from "../dom.js" */
/** @import { Sheets } from "./sheet.js" */
/** @import { Actions } from "./table.js" */
/** @import { View } from "./types.js" */

/**
 * @param {Sheets} sheets
 * @param {{redraw: () => void, view: () => View | undefined} & Pick<Actions, "menu" | "rules">} table
 */
export function bar(sheets, table) {
  const button = (
    /** @type {"menu" | "rules" | "sound"} */ name,
    /** @type {() => unknown} */ onclick,
  ) =>
    el(
      "button",
      { class: "round", "data-action": name, "aria-label": t(name), onclick },
      icon(name),
    );
  const drawSound = () => {
    set(sound, "aria-pressed", String(!isMuted()));
    fill(sound, icon(isMuted() ? "mute" : "sound"));
  };
  const sound = button("sound", () => {
    toggleSound();
    drawSound();
  });
  drawSound();
  const openMenu = () =>
    sheets.open(
      "menu",
      t("menu"),
      handOrders(table.redraw),
      secondTapSetting(),
      table.menu?.(),
      languagePicker(),
      matchMedia("(hover: hover)").matches && el("small", {}, t("keyboard_help")),
      el("a", { class: "btn plain", href: `${config.base}/` }, t("all_games")),
    );
  const showRules = () => openRules(sheets, rulesAddress(table.view()?.table.options));
  return el(
    "header",
    { class: "bar" },
    button("menu", openMenu),
    el("h1", {}, breakable(config.game.name)),
    button("rules", () => (table.rules ? table.rules(showRules) : showRules())),
    sound,
  );
}

/** @param {() => void} redraw */
function handOrders(redraw) {
  const choices = Object.keys(HAND_ORDERS).map((order) => {
    const onchange = () => {
      prefer("hand", order);
      redraw();
    };
    const radio = el("input", {
      type: "radio",
      name: "hand",
      value: order,
      checked: order === handOrder(),
      onchange,
    });
    return el("label", {}, radio, t(`sort_${order}`));
  });
  return el("fieldset", {}, el("legend", {}, t("sort_hand")), choices);
}

export function wantsSecondTap() {
  return preference("second-tap") === "on";
}

function secondTapSetting() {
  const box = el("input", { type: "checkbox", name: "second-tap", checked: wantsSecondTap() });
  box.onchange = () => prefer("second-tap", box.checked ? "on" : "off");
  return el("label", { class: "setting" }, box, t("second_tap"));
}

/**
 * @param {Sheets} sheets
 * @param {string} address
 */
async function openRules(sheets, address) {
  const page = el("div", { class: "rules" }, t("loading"));
  sheets.open("rules-sheet", config.game.name, page);
  const response = await fetch(address).catch(() => null);
  // Our own Markdown, rendered by the server: no player's text is in it.
  if (response?.ok) page.innerHTML = await response.text();
  else page.textContent = t("try_again");
}

/** Lets a name such as "TwoWords" take a second line at its capital. @param {string} name */
function breakable(name) {
  return name.split(/(?=\p{Lu}\p{Ll})/u).flatMap((part, at) => (at ? [el("wbr"), part] : part));
}
