// A text with the symbol of each colour and card that it names, for those who read little.

import { FAMILIES, art } from "../art.js";
import { config } from "../config.js";
import { el } from "../dom.js";
import { blanksOf, t } from "../texts.js";

/** @import { Stage } from "../table/stage.js" */
/** @import { Text } from "../texts.js" */

/**
 * @param {Stage} stage
 * @param {Text} text
 * @returns {(string | Element)[]}
 */
export function withSymbols(stage, text) {
  const named = blanksOf(text.key)
    .filter(({ name }) => !name.startsWith("typed"))
    .flatMap(({ name }) => text[name] ?? []);
  const parts = [];
  let rest = stage.say(text);
  for (const value of named) {
    const symbol = typeof value === "string" && symbolOf(value);
    if (!symbol) continue;
    const start = rest.indexOf(t(value));
    const end = start < 0 ? 0 : start + t(value).length;
    parts.push(rest.slice(0, end), symbol);
    rest = rest.slice(end);
  }
  return [...parts, rest];
}

/** @param {string} name */
function symbolOf(name) {
  if (FAMILIES.includes(name)) {
    const colours = { "--fill": `var(--${name})`, "--text": `var(--on-${name})` };
    return el("span", { class: "symbol family", ...colours }, art(`sym-${name}`, config.monsters));
  }
  if (config.symbols.includes(name)) return el("span", { class: "symbol" }, art(`sym-${name}`));
  return name in config.kinds && el("span", { class: "symbol" }, art(name));
}
