// What the page says about its connection, above the lobby, the table and any sheet.

import { config } from "./config.js";
import { el, fill } from "./dom.js";
import { t } from "./texts.js";

/** Tries at a first socket, after which the page asks whether the server is there at all. */
const TRIES = 3;

export class Banners {
  constructor() {
    this.offline = el("p", { class: "offline", role: "alert", hidden: true }, t("reconnecting"));
    /** @type {number | null} Null once a socket has worked. */
    this.failures = 0;
    this.unsent = el("p", { class: "unsent", role: "alert" });
    this.element = el("div", { class: "banners" }, this.offline, this.unsent);
    // It outlasts the reconnection, which may come at once, and goes when the player acts again.
    for (const type of ["pointerdown", "keydown"])
      addEventListener(type, () => this.unsent.firstChild && fill(this.unsent), { capture: true });
  }

  /** @param {boolean} online */
  showStatus(online) {
    this.offline.hidden = online;
    if (online) {
      this.failures = null;
      fill(this.offline, t("reconnecting"));
    } else if (this.failures !== null && ++this.failures >= TRIES) this.explainNoSocket();
  }

  /** Some browsers, proxies and networks let pages through, but no socket. */
  async explainNoSocket() {
    const answer = await fetch(`${config.base}/healthz`, { cache: "no-store" }).catch(() => null);
    const words = t(answer?.ok && this.failures !== null ? "no_socket" : "reconnecting");
    if (this.offline.textContent !== words) fill(this.offline, words);
  }

  /** @param {string} key Of the words for what did not get through. */
  showUnsent(key) {
    fill(this.unsent, t(key));
  }
}
