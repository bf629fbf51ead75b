import { config } from "../config.js";
import { el } from "../dom.js";
import { t } from "../texts.js";

const A_YEAR = 365 * 24 * 60 * 60;

/**
 * Remembers the visitor's choice, which wins over the browser's, and shows the page again.
 * @param {string} code
 */
export function switchLanguage(code) {
  document.cookie = `tavolata_language=${code}; path=${config.base}/; max-age=${A_YEAR}; samesite=lax`;
  location.reload();
}

export function languagePicker() {
  const languages = el(
    "select",
    { class: "picker", "aria-label": t("lobby_language") },
    Object.entries(config.languages).map(([code, name]) =>
      el("option", { value: code, lang: code, selected: code === config.language }, name),
    ),
  );
  languages.addEventListener("change", () => switchLanguage(languages.value));
  return languages;
}
