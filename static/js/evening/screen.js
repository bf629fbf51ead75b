// The big screen: the public table on a TV, while the phones hold the hands.

import { config } from "../config.js";
import { el } from "../dom.js";
import { t } from "../texts.js";

/** A big screen watches, even in the browser of someone who has a seat. */
export const onBigScreen = new URLSearchParams(location.search).has("screen");

export function bigScreenLink() {
  const href = `${config.base}/t/${config.code}?screen`;
  const link = { class: "btn plain", "data-action": "big-screen", href, target: "_blank" };
  return !onBigScreen && el("a", link, t("big_screen"));
}
