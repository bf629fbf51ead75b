// Goes with a name box: who will see the name, and a way to keep it from strangers.

import { el } from "../dom.js";
import { t } from "../texts.js";

export class PrivacyChoice {
  constructor() {
    this.box = el("input", { type: "checkbox", name: "private" });
    const choice = el("label", {}, this.box, t("lobby_private"));
    this.element = el("div", { class: "privacy-choice" }, t("lobby_who_sees"), choice);
  }

  get chosen() {
    return this.box.checked;
  }
}
