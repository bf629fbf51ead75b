// Wires up whatever the page has. Every page but the table loads this.

import { config } from "../config.js";
import { wireFilters } from "./filters.js";
import { switchLanguage } from "./language.js";
import { wireStart } from "./start.js";

wireFilters();

for (const form of document.forms) if (form.matches(".start")) wireStart(form);

for (const button of document.querySelectorAll("button")) {
  const { language } = button.dataset;
  if (language) button.addEventListener("click", () => switchLanguage(language));
}

// The server writes times in UTC; only the browser knows the reader's zone.
const format = new Intl.DateTimeFormat(config.language, {
  dateStyle: "medium",
  timeStyle: "short",
});
for (const time of document.querySelectorAll("time")) {
  time.textContent = format.format(new Date(time.dateTime));
}
