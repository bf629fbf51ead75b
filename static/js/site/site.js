// Wires up whatever the page has. Every page but the table loads this.

import { wireFilters } from "./filters.js";
import { switchLanguage } from "./language.js";
import { markLearnedLessons } from "./learned.js";
import { wireStart } from "./start.js";
import { suggestGames } from "./suggestions.js";
import { localiseTimes, shareZone } from "./times.js";
import { followOtherTabs } from "./who.js";

shareZone();
followOtherTabs();
wireFilters();

function showProgress() {
  markLearnedLessons();
  suggestGames();
}
showProgress();
// Going back from a lesson may show the page just as it was left.
window.addEventListener("pageshow", (event) => event.persisted && showProgress());

for (const form of document.forms) if (form.matches(".start")) wireStart(form);

for (const button of document.querySelectorAll("button")) {
  const { language } = button.dataset;
  if (language) button.addEventListener("click", () => switchLanguage(language));
}

localiseTimes(document);
