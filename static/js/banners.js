// What the page says about its connection, above the lobby, the table and any sheet.

import { el, fill } from "./dom.js";
import { t } from "./texts.js";

export class Banners {
  constructor() {
    this.offline = el("p", { class: "offline", role: "alert", hidden: true }, t("reconnecting"));
    this.unsent = el("p", { class: "unsent", role: "alert" });
    this.element = el("div", { class: "banners" }, this.offline, this.unsent);
    // It outlasts the reconnection, which may come at once, and goes when the player acts again.
    for (const type of ["pointerdown", "keydown"])
      addEventListener(type, () => this.unsent.firstChild && fill(this.unsent), { capture: true });
  }

  /** @param {boolean} online */
  showStatus(online) {
    this.offline.hidden = online;
  }

  /** @param {string} key Of the words for what did not get through. */
  showUnsent(key) {
    fill(this.unsent, t(key));
  }
}
