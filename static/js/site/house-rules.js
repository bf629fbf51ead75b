// House rules: which are on at a table, and those that this browser's host chose last time.

import { Refusal } from "../api.js";
import { config } from "../config.js";
import { el } from "../dom.js";
import { prefer, preference } from "../preferences.js";
import { hasText, t } from "../texts.js";

/** @import { GameOption } from "../config.js" */
/** @typedef {Record<string, boolean | number>} Options */

const UNPROCESSABLE = 422;

/** @param {Options} options A table's. */
export function houseRulesOn(options) {
  return config.game.options.filter(
    (option) => option.house_rule && (options[option.name] ?? option.default) !== option.default,
  );
}

/** @param {Options} options */
export function rememberHouseRules(options) {
  const on = houseRulesOn(options).map(({ name }) => [name, options[name]]);
  prefer(`house-rules.${config.game.id}`, JSON.stringify(Object.fromEntries(on)));
}

/**
 * Opens a table of a game, or changes to it, with the house rules that were chosen last time. If
 * the game no longer takes them, or not for this many players, it goes without.
 * @template T
 * @param {string} game
 * @param {(options: Options) => Promise<T>} send
 */
export async function withHouseRules(game, send) {
  const options = JSON.parse(preference(`house-rules.${game}`) ?? "{}");
  try {
    return await send(options);
  } catch (error) {
    const unwanted = error instanceof Refusal && error.status === UNPROCESSABLE;
    if (!unwanted || !Object.keys(options).length) throw error;
    return send({});
  }
}

/**
 * An option's name and help. A game from outside may have written neither.
 * @param {GameOption} option
 * @param {boolean | number} [value] To be said after the name, unless it is simply on.
 */
export function optionWords(option, value = true) {
  const key = `option_${option.name}`;
  return el(
    "span",
    {},
    t(hasText(key) ? key : option.name),
    value !== true && `: ${valueWords(option, value)}`,
    hasText(`${key}_help`) && el("small", {}, t(`${key}_help`)),
  );
}

/**
 * @param {GameOption} option
 * @param {boolean | number} value
 */
export function valueWords(option, value) {
  const key = value === false ? "lobby_off" : `option_${option.name}_${value}`;
  return hasText(key) ? t(key) : String(value);
}

/**
 * The house rules that are on, to be read. Nothing if there are none.
 * @param {Options} options
 */
export function houseRuleList(options) {
  const items = houseRulesOn(options).map((option) =>
    el("li", {}, optionWords(option, options[option.name])),
  );
  if (!items.length) return null;
  const heading = el("h2", {}, t("lobby_house_rules_here"));
  return el("section", { class: "house-rule-list" }, heading, el("ul", {}, items));
}

/**
 * Where the rules are, with the readings that these options put in force.
 * @param {Options} [options]
 */
export function rulesAddress(options = {}) {
  const query = houseRulesOn(options).map(({ name }) => [name, String(options[name])]);
  const page = `${config.base}/games/${config.game.id}/rules`;
  return query.length ? `${page}?${new URLSearchParams(query)}` : page;
}
