// The field for a chat message. What is typed there is never lost: words that did not reach the
// table come back to it, even after a reload.

import { el } from "../dom.js";
import { t } from "../texts.js";

const LONGEST = 200;
const KEPT_AS = "tavolata.draft";

export class Draft {
  constructor() {
    this.input = el("input", {
      name: "remark",
      maxlength: LONGEST,
      autocomplete: "off",
      enterkeyhint: "send",
      placeholder: t("evening_say"),
      "aria-label": t("say_label"),
    });
    /** @type {string[]} */
    this.onTheirWay = [];
    try {
      this.input.value = sessionStorage.getItem(KEPT_AS) ?? "";
    } catch {
      // Private browsing may refuse.
    }
    this.input.addEventListener("input", () => this.keep());
  }

  /** Empties the field, and gives what it held. */
  take() {
    const text = this.input.value.trim();
    this.input.value = "";
    this.keep();
    return text;
  }

  /** @param {string[]} texts They go before whatever has been typed since. */
  putBack(texts) {
    this.input.value = this.after(texts);
    this.keep();
  }

  /** @param {string[]} texts */
  showOnTheirWay(texts) {
    this.onTheirWay = texts;
    this.input.placeholder = t(texts.length ? "say_sending" : "evening_say");
    this.keep();
  }

  keep() {
    try {
      sessionStorage.setItem(KEPT_AS, this.after(this.onTheirWay));
    } catch {
      // It still holds for this page.
    }
  }

  /** @param {string[]} texts */
  after(texts) {
    return [...texts, this.input.value].filter(Boolean).join(" ");
  }
}
