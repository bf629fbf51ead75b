// The table as a replay shows it: nobody is asked anything, and the result is always at hand.

import { set } from "../dom.js";
import { localiseTimes } from "../site/times.js";
import { Table } from "../table/table.js";
import { openHands } from "./hands.js";
import { isSaid } from "./reel.js";

/** @import { Child } from "../dom.js" */
/** @import { Change, Layout, View } from "../table/types.js" */

export class Screen extends Table {
  /**
   * @param {HTMLElement} root
   * @param {() => Child[]} menu
   */
  constructor(root, menu) {
    super(root, { move() {}, back() {}, menu });
    /** What the log says of the move on show. */
    this.caption = "";
  }

  /**
   * @param {View} view
   * @param {Change} change
   * @param {Change["events"]} news The events of the move on show.
   */
  present(view, change, news) {
    this.sheets.close("report");
    this.caption = "";
    if (change.whole) this.log.latest = "";
    // Words for those who are asked, such as a call to jump in, mean nothing to an onlooker.
    const asked = view.waiting?.seats ?? [];
    if (asked.length) view.waiting = { seats: asked };
    this.show(view, change);
    if (!view.result && (asked.length > 1 || news.some(isSaid))) this.caption = this.log.latest;
    if (this.caption) this.line.write(this.caption);
  }

  /**
   * @override
   * @param {View} view
   * @param {Layout} layout
   * @param {string} key
   */
  build(view, layout, key) {
    super.build(view, layout, key);
    if (view.seat === null && this.scene) openHands(this.scene.stage, this.main);
  }

  /** @override */
  update() {
    super.update();
    if (!this.scene) return;
    const { view, cards } = this.scene.stage;
    for (const zone of Object.values(view.zones)) {
      for (const { id, secret } of Object.values(zone.cards)) {
        const element = cards.get(id);
        if (element) set(element, "data-secret", secret);
      }
    }
    if (this.caption) this.line.write(this.caption);
  }

  /**
   * @override
   * @param {EventTarget | null} target
   */
  click(target) {
    if (target instanceof Element && target.closest(".hand")) this.help.explain(target);
    else super.click(target);
  }

  /** @override */
  openResult() {
    if (this.scene?.stage.view.result) this.openOutcome();
  }

  /** The result, wherever the replay has got to. */
  openOutcome() {
    const outcome = /** @type {HTMLTemplateElement} */ (document.getElementById("outcome"));
    const title = outcome.dataset.title ?? "";
    localiseTimes(this.sheets.open("result", title, document.importNode(outcome.content, true)));
  }
}
