// Leaving a page once its form has done its work.

import { config } from "../config.js";

/**
 * The promise never settles, so the form stays busy and a second tap does nothing.
 * @param {string} [path] Without one, this page is loaded again.
 * @returns {Promise<never>}
 */
export function leaveFor(path) {
  // Going back may show the page just as it was left.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  if (path === undefined) location.reload();
  else location.assign(`${config.base}/${path}`);
  return new Promise(() => {});
}
