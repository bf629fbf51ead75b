// The REST API, as the pages use it. The browser's cookie says who is asking.

import { config } from "./config.js";
import { announce } from "./site/who.js";
import { hasText, t } from "./texts.js";

/** A first match is against these. */
export const FIRST_BOT = "easy";

const PATIENCE_MS = 15_000;

export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {number} [status] Of the server's answer, if there was one.
   */
  constructor(code, status) {
    super(code);
    this.code = code;
    this.status = status;
  }
}

/**
 * Throws a `Refusal` if the server says no, or cannot be reached.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(method, path, body) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`${config.base}/api/v1${path}`, {
      method,
      headers: body instanceof Blob ? {} : { "Content-Type": "application/json" },
      body: body instanceof Blob ? body : body && JSON.stringify(body),
      signal: patience.signal,
    });
    const answer = await response.json().catch(() => ({}));
    if (!response.ok) throw new Refusal(answer.code ?? "other", response.status);
    return answer;
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("offline");
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Makes the visitor a player, who is known from then on by a cookie. If another tab has done so
 * meanwhile, they are that player, and under another name are refused with `already_known`.
 * @param {string} name
 * @param {number | null} [avatar]
 * @param {boolean} [isPrivate]
 */
export async function introduce(name, avatar = null, isPrivate = false) {
  const body = { name, avatar, private: isPrivate, unless_known: true };
  const player = await request("POST", "/players", body);
  config.me = { id: player.id, name: player.name, avatar: player.avatar };
  announce(player.id);
  const typed = name.trim().toLowerCase();
  if (!player.token && typed && typed !== player.name.toLowerCase())
    throw new Refusal("already_known");
}

/**
 * Puts bots in the empty seats, if there are any, and starts the match.
 * @param {string} code
 * @param {string} [level]
 */
export function startWithBots(code, level = FIRST_BOT) {
  return request("POST", `/tables/${code}/start`, { fill: level });
}

/**
 * What went wrong, in the reader's language. A game words its own refusals, by their code.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof Refusal)) console.error(error);
  const key = error instanceof Refusal && [`refused_${error.code}`, error.code].find(hasText);
  return t(key || "refused_other", { n: config.longestName, name: config.me?.name });
}
