// Goes with a name box: who will see the name, and a way to keep it from strangers.

import { el } from "../dom.js";
import { t } from "../texts.js";

export class PrivacyChoice {
  constructor() {
    this.box = el("input", { type: "checkbox", name: "private" });
    const words = el("span", {}, `${t("lobby_who_sees")} `, el("b", {}, t("lobby_private")));
    this.element = el("label", { class: "privacy-choice" }, this.box, words);
  }

  get chosen() {
    return this.box.checked;
  }
}
