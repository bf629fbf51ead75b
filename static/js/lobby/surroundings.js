// The parts of the lobby that never change: its bar, and the rules to read while waiting.

import { icon } from "../art.js";
import { config } from "../config.js";
import { el } from "../dom.js";
import { languagePicker } from "../site/language.js";
import { t } from "../texts.js";

export function bar() {
  return el(
    "header",
    { class: "lobby-bar" },
    el("a", { href: `${config.base}/`, "aria-label": t("lobby_all_games") }, icon("back")),
    el("h1", {}, config.game.name),
    languagePicker(),
  );
}

export function rulesPanel() {
  const rules = el("div");
  const panel = el("details", { class: "lobby-panel" }, el("summary", {}, t("lobby_rules")), rules);
  panel.addEventListener("toggle", async () => {
    if (!panel.open || rules.firstElementChild) return;
    const response = await fetch(`${config.base}/games/${config.game.id}/rules`).catch(() => null);
    if (response?.ok) rules.innerHTML = await response.text();
    else rules.textContent = t("refused_offline");
  });
  return panel;
}
