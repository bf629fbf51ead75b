// Messages in the reader's language. The twin of `render` in app/texts: see docs/texts.md.

import { config } from "./config.js";

/** @typedef {{key: string} & Record<string, any>} Text */
/** @typedef {{names: string[], seat: number | null}} Company Who is at the table, and who reads. */

const BLANK = /\{(\w+)(?::(name|word))?\}/g;

/** @param {string} key */
export function hasText(key) {
  return Object.prototype.hasOwnProperty.call(config.texts, key);
}

/**
 * @param {string} key
 * @param {Record<string, any>} [args]
 * @param {Company} [company]
 * @returns {string}
 */
export function t(key, args = {}, company = { names: [], seat: null }) {
  if (!hasText(key)) return key;
  const forms = config.texts[key] ?? key;
  const message = typeof forms === "string" ? forms : pickForm(forms, args, company);
  return message.replace(BLANK, (_, name, kind) =>
    // What a player typed is kept from those who were not at the table.
    [args[name] ?? (name.startsWith("typed") ? "…" : [])]
      .flat()
      .map((value) => (kind === "name" ? company.names[value] : kind === "word" ? t(value) : value))
      .join(", "),
  );
}

/**
 * @param {Record<string, string>} forms
 * @param {Record<string, any>} args
 * @param {Company} company
 */
function pickForm(forms, args, company) {
  const mine = company.seat !== null && args.seat === company.seat;
  const one = args.n === 1;
  return (mine && ((one && forms.you_one) || forms.you)) || (one && forms.one) || forms.other || "";
}
