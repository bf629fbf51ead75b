// Who this device plays as. Its tabs share one cookie, so they must agree on that.

import { config } from "../config.js";
import { el } from "../dom.js";
import { t } from "../texts.js";

const KEY = `tavolata.who${config.base}`;

/** Tells the other tabs. @param {string} player An id, or nothing after signing out. */
export function announce(player) {
  try {
    // With the time, since a tab hears only of a value that differs from the last.
    localStorage.setItem(KEY, `${player} ${Date.now()}`);
  } catch {
    // Private browsing may refuse. The server still makes no second player.
  }
}

/** A page starts again once the device is someone else's: at once, if it shows a player's things. */
export function followOtherTabs() {
  const atFirst = announced();
  const check = () => {
    const now = announced();
    if (now !== atFirst && now?.split(" ")[0] !== (config.me?.id ?? "")) location.reload();
  };
  addEventListener("storage", ({ key }) => key === KEY && config.me && check());
  document.addEventListener("visibilitychange", () => document.hidden || check());
}

function announced() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** The twin of templates/parts/not-me.html. @param {string} [look] */
export function notMe(look = "not-me") {
  const next = location.pathname.slice(config.base.length + 1) + location.search;
  const href = `${config.base}/me/sign-out?${new URLSearchParams({ next })}`;
  const words = t("not_me", { name: config.me?.name });
  return el("a", { class: look, "data-action": "not-me", href }, words);
}
