// One line of advice, the first time that each kind of question comes up.

import { config } from "../config.js";
import { el } from "../dom.js";
import { prefer, preference, remember, remembered } from "../preferences.js";
import { hasText, t } from "../texts.js";
import { Bubble } from "./bubble.js";
import { readAloud } from "./voice.js";

/** @import { Table } from "../table/table.js" */

/** A tip that another pushes away sooner than this has not been read, and will come again. */
const READ_MS = 5000;
const SEEN = `tips.${config.game.id}`;

export const wantsTips = () => preference("tips") !== "off";

export class Tips {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.bubble = new Bubble(table.root, "tip");
    table.root.append(this.bubble.element);
    /** @type {{key: string, since: number} | null} */
    this.shown = null;
    /** What the tip was last placed for. Until that changes, its button stays where it is. */
    this.situation = "";
  }

  get words() {
    return this.shown ? t(`tip_${this.shown.key}`) : "";
  }

  /** Call it once a drawing is laid out. A window's tip outlasts it, to leave time for reading. */
  follow() {
    const { open, scene, line } = this.table;
    if (!scene || scene.stage.view.result) return this.putAway();
    const situation = `${open?.prompt.id} ${open?.taps}`;
    if (!open || situation === this.situation) return;
    this.situation = situation;
    const { key } = open.prompt.say;
    if (key === this.shown?.key) return this.bubble.place();
    if (this.shown && Date.now() - this.shown.since > READ_MS) this.putAway();
    if (!wantsTips() || !hasText(`tip_${key}`) || remembered(SEEN).includes(key))
      return this.bubble.place();
    this.shown = { key, since: Date.now() };
    const named = { class: "btn plain", "data-lesson": "next", "data-action": "tip-read" };
    const button = el("button", { ...named, onclick: () => this.putAway() }, t("tip_read"));
    this.bubble.show(line.element, el("p", {}, this.words), button);
    readAloud(this.words, { queued: true });
  }

  putAway() {
    if (this.shown) remember(SEEN, this.shown.key);
    this.hide();
  }

  hide() {
    this.shown = null;
    this.situation = "";
    this.bubble.hide();
  }

  /** For the menu. */
  toggle() {
    const onchange = () => {
      prefer("tips", box.checked ? "on" : "off");
      this.putAway();
    };
    const box = el("input", { type: "checkbox", name: "tips", checked: wantsTips(), onchange });
    return el("label", { class: "tips-toggle" }, box, t("show_tips"));
  }
}
