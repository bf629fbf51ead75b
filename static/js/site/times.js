// The server writes times in UTC; only the browser knows the reader's zone.

import { config } from "../config.js";

/** @param {ParentNode} root */
export function localiseTimes(root) {
  const format = new Intl.DateTimeFormat(config.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  for (const time of root.querySelectorAll("time")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
}
