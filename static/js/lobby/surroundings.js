// The lobby's bar, and what there is to do while waiting: the rules and the lessons.

import { icon } from "../art.js";
import { config } from "../config.js";
import { el, fill } from "../dom.js";
import { whenChanged } from "../evening/parts.js";
import { rulesAddress } from "../site/house-rules.js";
import { languagePicker } from "../site/language.js";
import { hasText, t } from "../texts.js";

/** @import { LobbyView } from "./lobby.js" */

export function bar() {
  return el(
    "header",
    { class: "lobby-bar" },
    el("a", { href: `${config.base}/`, "aria-label": t("lobby_all_games") }, icon("back")),
    el("h1", {}, config.game.name),
    languagePicker(),
  );
}

export class RulesPanel {
  constructor() {
    this.wanted = rulesAddress();
    this.asked = "";
    this.rules = el("div");
    this.element = el(
      "details",
      { class: "lobby-panel", ontoggle: () => this.load() },
      el("summary", {}, t("lobby_rules")),
      this.rules,
    );
  }

  /** @param {LobbyView} view */
  show({ table }) {
    this.wanted = rulesAddress(table.options);
    this.load();
  }

  async load() {
    if (!this.element.open || this.asked === this.wanted) return;
    const address = (this.asked = this.wanted);
    const html = await fetch(address)
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    if (address !== this.asked) return;
    if (html) this.rules.innerHTML = html;
    else {
      this.asked = "";
      fill(this.rules, t("refused_offline"));
    }
  }
}

export class LessonOffer {
  constructor() {
    this.links = el("div", { class: "lobby-buttons" });
    const help = el("small", {}, t("lobby_lesson_help"));
    this.element = el("section", { class: "lobby-panel lobby-lessons" }, this.links, help);
    this.redraw = whenChanged();
  }

  /**
   * The main lesson, and the follow-up of each variant that is on.
   * @param {LobbyView} view
   */
  show({ seat, table }) {
    const topics = config.game.lessons.filter((topic) => {
      const variant = topic.replace(/-/g, "_");
      const its = config.game.options.filter(
        ({ name, lot }) => topic && [name, lot].includes(variant),
      );
      return !its.length || its.some(({ name }) => table.options[name]);
    });
    this.element.hidden = seat === null || !topics.length;
    this.redraw(topics, () => fill(this.links, topics.map(lessonLink)));
  }
}

/** @param {string} topic */
function lessonLink(topic) {
  const query = new URLSearchParams({ ...(topic && { topic }), from: config.code });
  const href = `${config.base}/games/${config.game.id}/lesson?${query}`;
  const option = `option_${topic.replace(/-/g, "_")}`;
  const words = topic
    ? t("lobby_follow_up", { title: t(hasText(option) ? option : topic) })
    : t("lobby_lesson");
  return el("a", { class: "btn plain", "data-action": "lesson", href }, icon("bulb"), words);
}
