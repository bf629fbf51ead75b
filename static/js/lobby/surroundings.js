// The parts of the lobby that never change: its bar, and the rules to read while waiting.

import { icon } from "../art.js";
import { config } from "../config.js";
import { el } from "../dom.js";
import { switchLanguage } from "../site/language.js";
import { t } from "../texts.js";

export function bar() {
  const languages = el(
    "select",
    { class: "picker", "aria-label": t("lobby_language") },
    Object.entries(config.languages).map(([code, name]) =>
      el("option", { value: code, lang: code, selected: code === config.language }, name),
    ),
  );
  languages.addEventListener("change", () => switchLanguage(languages.value));
  return el(
    "header",
    { class: "lobby-bar" },
    el("a", { href: `${config.base}/`, "aria-label": t("lobby_all_games") }, icon("back")),
    el("h1", {}, config.game.name),
    languages,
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
