// A lesson leaves no record, so only this browser knows which were finished.

import { set } from "../dom.js";
import { hasLearned } from "../preferences.js";

export function markLearnedLessons() {
  for (const link of document.querySelectorAll("a")) {
    const { lesson, topic } = link.dataset;
    if (lesson) set(link, "data-learned", hasLearned(lesson, topic));
  }
}
