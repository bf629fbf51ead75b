// The table that the learner came from, if any: the way back, and word that its match has begun.

import { Refusal, request } from "../../api.js";
import { config } from "../../config.js";
import { el } from "../../dom.js";
import { t } from "../../texts.js";

const ASK_EVERY_MS = 4000;

const from = new URLSearchParams(location.search).get("from") ?? "";

export const originCode = /^\w{1,32}$/.test(from) ? from : null;

/** Its code, if they came from a tournament instead. That has a script of its own to watch it. */
export const tournament = originCode?.split("tournament_")[1];

/** Where leaving the lesson leads. */
export const wayBack = originCode
  ? `${config.base}/${tournament ? `tournaments/${tournament}` : `t/${originCode}`}`
  : `${config.base}/games/${config.game.id}`;

/**
 * Says so in `root` when a match starts at that table.
 * @param {HTMLElement} root
 * @param {string | null} [match] The one that it had when last asked.
 */
export async function watchOrigin(root, match) {
  if (!originCode || tournament) return;
  try {
    const table = await request("GET", `/tables/${originCode}`);
    if (match !== undefined && table.status === "playing" && table.match !== match)
      return root.append(call());
    match = table.match;
  } catch (error) {
    if (error instanceof Refusal && error.code === "unknown_table") return;
  }
  setTimeout(() => watchOrigin(root, match), ASK_EVERY_MS);
}

function call() {
  const link = el("a", { class: "btn", href: wayBack }, t("lesson_join"));
  return el("p", { class: "match-started", role: "alert" }, t("lesson_match_started"), link);
}
