// What to try next, worked out from the catalogue's cards.

import { el } from "../dom.js";
import { hasLearned } from "../preferences.js";
import { t } from "../texts.js";

export function suggestGames() {
  const filters = document.querySelector(".filters");
  if (!filters) return;
  document.querySelector(".suggestions")?.remove();
  const cards = [...document.querySelectorAll("article")];
  const by = (/** @type {string} */ figure) =>
    cards
      .filter((card) => figure in card.dataset)
      .sort((a, b) => Number(a.dataset[figure]) - Number(b.dataset[figure]));
  const learned = (/** @type {HTMLElement} */ card) => hasLearned(card.dataset.game ?? "");
  const unplayed = by("effort").filter((card) => !card.dataset.played);

  const ready = unplayed.find(learned);
  const toBeat = by("played").find((card) => card.dataset.toBeat);
  const unknown = unplayed.filter((card) => !learned(card));
  const fresh = unknown.find(lessonOf) ?? unknown[0];
  const items = [
    ready && suggestion(ready, t("next_first_match")),
    toBeat && suggestion(toBeat, t("next_beat", { bot: `lobby_bot_${toBeat.dataset.toBeat}` })),
    fresh && suggestion(fresh, t(lessonOf(fresh) ? "next_learn" : "next_new"), lessonOf(fresh)),
  ];
  if (!items.some(Boolean)) return;
  const heading = t(unknown.length === cards.length ? "next_heading_new" : "next_heading");
  filters.before(
    el("section", { class: "shelf suggestions" }, el("h2", {}, heading), el("ul", {}, items)),
  );
}

/** @param {HTMLElement} card */
function lessonOf(card) {
  return card.querySelector("[data-lesson]");
}

/**
 * @param {HTMLElement} card
 * @param {string} why
 * @param {Element | null} [link] Where it leads, if not to the game's page.
 */
function suggestion(card, why, link) {
  const title = card.querySelector("h2 a");
  return el(
    "li",
    {},
    el(
      "a",
      { href: (link ?? title)?.getAttribute("href") },
      card.querySelector(".cover")?.cloneNode(true),
      el("div", {}, el("b", {}, title?.textContent), el("small", {}, why)),
    ),
  );
}
