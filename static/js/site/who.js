// Who this device plays as. Its tabs share one cookie, so they must agree on that.

import { config } from "../config.js";
import { el } from "../dom.js";
import { prefer } from "../preferences.js";
import { t } from "../texts.js";

const NAME = `who${config.base}`;

/** Tells the other tabs. @param {string} player An id, or nothing after signing out. */
export function announce(player) {
  // A tab hears only of a value that differs from the last.
  prefer(NAME, `${player} ${Date.now()}`);
}

/** A page that speaks of Ada starts again once the device is no longer hers. */
export function followOtherTabs() {
  addEventListener("storage", ({ key, newValue }) => {
    if (key === `tavolata.${NAME}` && config.me && !newValue?.startsWith(config.me.id))
      location.reload();
  });
}

/** The twin of templates/parts/not-me.html. */
export function notMe() {
  const next = location.pathname.slice(config.base.length + 1) + location.search;
  const href = `${config.base}/me/sign-out?${new URLSearchParams({ next })}`;
  const words = t("not_me", { name: config.me?.name });
  return el("a", { class: "not-me", "data-action": "not-me", href }, words);
}
