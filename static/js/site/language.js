import { config } from "../config.js";

const A_YEAR = 365 * 24 * 60 * 60;

/**
 * Remembers the visitor's choice, which wins over the browser's, and shows the page again.
 * @param {string} code
 */
export function switchLanguage(code) {
  document.cookie = `tavolata_language=${code}; path=${config.base}/; max-age=${A_YEAR}; samesite=lax`;
  location.reload();
}
