// The big screen: the public table on a TV, while the phones hold the hands.

import { config } from "../config.js";
import { el } from "../dom.js";
import { t } from "../texts.js";

const PAGE_MS = 5000;

/** A big screen watches, even in the browser of someone who has a seat. */
export const onBigScreen = new URLSearchParams(location.search).has("screen");

/** Nobody scrolls a TV, so a long sheet shows itself a page at a time. @param {HTMLElement} root */
export function turnPages(root) {
  setInterval(() => {
    const more = root.querySelector(".more-below:not([hidden]) > button");
    if (more instanceof HTMLElement) more.click();
    else root.querySelector(".sheet-body")?.scrollTo({ top: 0 });
  }, PAGE_MS);
}

export function bigScreenLink() {
  const href = `${config.base}/t/${config.code}?screen`;
  const link = { class: "btn plain", "data-action": "big-screen", href, target: "_blank" };
  return !onBigScreen && el("a", link, t("big_screen"));
}
