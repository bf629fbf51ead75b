// Calls a player who has looked away: by sound, vibration and the tab's title.

import { t } from "../texts.js";
import { play } from "./sound.js";

/** @import { TableEvent, View } from "./types.js" */

export class Alerts {
  constructor() {
    this.title = document.title;
    this.wasMyTurn = false;
    this.wasOver = true;
    // Browsers refuse to vibrate until the page has been touched.
    this.touched = false;
    addEventListener("click", () => (this.touched = true), { once: true });
  }

  /**
   * @param {View} view
   * @param {TableEvent[]} events
   */
  notice({ prompt, waiting, result }, events) {
    const myTurn = Boolean(prompt && !prompt.optional);
    document.title = myTurn ? `${t("your_turn")} · ${this.title}` : this.title;
    if (result && !this.wasOver) play("win");
    else if (myTurn && !this.wasMyTurn) {
      play("turn");
      if (this.touched && "vibrate" in navigator) navigator.vibrate(80);
    } else if (events.some((event) => event.type === "shout")) play("shout");
    else if (events.some((event) => event.type === "move" || event.type === "turn")) play("flick");
    // A pause or a window in the middle of a turn does not end it.
    if (!waiting?.closes_in) this.wasMyTurn = myTurn;
    this.wasOver = Boolean(result);
  }
}
