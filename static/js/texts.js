// Messages in the reader's language. The twin of `render` in app/texts: see docs/texts.md.

import { config } from "./config.js";

/** @typedef {{key: string} & Record<string, any>} Text */
/** @typedef {{names: string[], seat: number | null}} Company Who is at the table, and who reads. */

const BLANK = /\{(\w+)(?::(\w+))?\}/g;
const plurals = new Intl.PluralRules(config.language);
/** @type {{and: Intl.ListFormat, or: Intl.ListFormat} | undefined} */
let lists;

/** Made when first needed, since a phone takes a tenth of a second over it. */
export function listFormats() {
  return (lists ??= {
    and: new Intl.ListFormat(config.language),
    or: new Intl.ListFormat(config.language, { type: "disjunction" }),
  });
}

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
  return messageOf(key, args, company).replace(BLANK, (_, name, kind) => {
    // What a player typed is kept from those who were not at the table.
    const values = [args[name] ?? (isPrivate(name, args) ? "…" : [])].flat();
    const items = values.map((value) => filled(kind, value, company));
    if (kind === "list" || items.length < 2) return items.join(", ");
    return listFormats()[kind === "or" ? "or" : "and"].format(items);
  });
}

/**
 * The arguments that a text's blanks take, each with the blank's kind.
 * @param {string} key
 * @returns {{name: string, kind: string}[]}
 */
export function blanksOf(key) {
  const forms = config.texts[key] ?? "";
  const message = typeof forms === "string" ? forms : (forms.other ?? "");
  return [...message.matchAll(BLANK)].map(([, name = "", kind = ""]) => ({ name, kind }));
}

/**
 * @param {string | undefined} kind
 * @param {any} value
 * @param {Company} company
 * @returns {string}
 */
function filled(kind, value, company) {
  if (!kind) return String(value);
  if (kind === "word" || kind === "or" || kind === "list") return t(value);
  if (kind === "the" || kind === "a")
    return t(hasText(`${kind}_${value}`) ? `${kind}_${value}` : kind, { word: t(value) });
  if (kind !== "name" && kind !== "to") return t(kind, { n: value });
  const name = company.names[value] ?? "";
  if (kind === "name") return name;
  const byInitial = `to_name_${name.toLowerCase().normalize("NFD").charAt(0)}`;
  return t(hasText(byInitial) ? byInitial : "to_name", { name });
}

/**
 * @param {string} key
 * @param {Record<string, any>} args
 * @param {Company} company
 */
function messageOf(key, args, company) {
  const forms = hasText(key) ? (config.texts[key] ?? "") : plain(key, args);
  if (typeof forms === "string") return forms;
  const plural = typeof args.n === "number" ? plurals.select(args.n) : "other";
  const mine = ["seat", ...Object.keys(args)].filter(
    (name) => company.seat !== null && args[name] === company.seat,
  );
  const people = mine.map((name) => (name === "seat" ? "you" : `you_${name}`));
  const wanted = [...people.flatMap((person) => [`${person}_${plural}`, person]), plural, "other"];
  return wanted.map((form) => forms[form]).find((message) => message !== undefined) ?? "";
}

/**
 * @param {string} name
 * @param {Record<string, any>} args
 */
function isPrivate(name, args) {
  return name.startsWith("typed") || Boolean(args.private?.includes?.(name));
}

/**
 * A message for a key that nobody wrote a text for, as in a game from outside.
 * @param {string} key
 * @param {Record<string, any>} args
 */
function plain(key, args) {
  const words = String(key).replace(/[_-]/g, " ");
  const blanks = Object.keys(args)
    .filter((name) => !["key", "seat", "private"].includes(name))
    .map((name) => {
      if (name === "rival") return "{rival:name}";
      return typeof args[name] === "string" && !isPrivate(name, args)
        ? `{${name}:word}`
        : `{${name}}`;
    });
  const who = "seat" in args ? "{seat:name}: " : "";
  return `${who}${words.charAt(0).toUpperCase()}${words.slice(1)} ${blanks.join(", ")}`.trim();
}

/** A name such as "iPad" keeps its own spelling. @param {string} words */
export function capitalised(words) {
  return words.replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase());
}
