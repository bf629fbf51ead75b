// What a projector shows at each stage, in slides that are laid out as large as they fit.

import { avatar } from "../art.js";
import { el, set } from "../dom.js";
import { t } from "../texts.js";
import { gameName, hasResults, medal, nameOf, onPodium } from "./parts.js";
import { pointsOf, progressBar, seatList } from "./parts.js";

/** @import { Row, Table, Tournament } from "./types.js" */

/**
 * @typedef {object} Slide
 * @property {unknown} facts It is drawn again when they change.
 * @property {() => HTMLElement} draw
 * @property {number} count Of its items.
 * @property {[number, number]} size An item's width and height, in ems.
 * @property {string} caption
 */

/** A class fits on one slide. */
const NAMES_A_SLIDE = 33;
const NAMES_BESIDE_PODIUM = 9;
/** Of the screen's height. */
const LARGEST_TYPE = 0.062;
const SMALLEST_SHRINK = 0.6;

/**
 * @param {Tournament} view
 * @returns {Slide[]}
 */
export function slidesOf(view) {
  const { stage, standings } = view;
  if (stage === "entering") {
    // The newest are shown, since they are the ones who look for their names.
    const rows = standings.filter(({ status }) => status === "playing").slice(-NAMES_A_SLIDE);
    const draw = () => el("ul", { class: "names" }, rows.map(entrantItem));
    const caption = t(view.club ? "tour_scan_with_card" : "tour_scan_now");
    return [{ facts: rows, draw, count: rows.length, size: [8, 1.6], caption }];
  }
  if (stage === "finished") {
    const named = onPodium(standings);
    const others = standings.filter((row) => !named.includes(row));
    return rankingSlides(others, NAMES_BESIDE_PODIUM, t("tour_ties_short"));
  }
  const next = t("tour_next_up", { game: gameName(view.games[view.round]) });
  const caption = stage === "between" ? `${next} · ${t("tour_ties_short")}` : t("tour_ties_short");
  const ranking = rankingSlides(standings, NAMES_A_SLIDE, caption);
  if (stage === "between") return ranking;
  const pages = inPages(view.tables, Math.ceil(NAMES_A_SLIDE / view.table_size));
  const seating = pages.map((tables) => seatingSlide(view, tables));
  // Of a large field, only the leaders come between the slides of tables.
  return hasResults(view) ? [...seating, ...ranking.slice(0, 1)] : seating;
}

/** @param {Row} row */
function entrantItem(row) {
  return el("li", {}, avatar(row.avatar), nameOf(row));
}

/**
 * @param {Row[]} standings
 * @param {number} most
 * @param {string} caption
 * @returns {Slide[]}
 */
function rankingSlides(standings, most, caption) {
  const item = (/** @type {Row} */ row) =>
    el(
      "li",
      {},
      // With no result yet, everyone would have the gold one.
      (row.rank > 1 || row.played > 0) && medal(row.rank),
      avatar(row.avatar),
      nameOf(row),
      el("b", {}, pointsOf(row.points)),
    );
  return inPages(standings, most).map((rows) => ({
    facts: rows,
    draw: () =>
      el("ol", { class: "names ranks", "aria-label": t("tour_standings") }, rows.map(item)),
    count: rows.length,
    size: [12, 1.6],
    caption,
  }));
}

/**
 * @param {Tournament} view
 * @param {Table[]} tables
 * @returns {Slide}
 */
function seatingSlide(view, tables) {
  const activity = tables.map(({ number }) => view.activity?.find((it) => it.number === number));
  const card = (/** @type {Table} */ table, /** @type {number} */ at) =>
    el(
      "li",
      { "data-status": table.status },
      el(
        "header",
        {},
        el("h2", {}, t("tour_table", { number: table.number })),
        progressBar(table, activity[at]),
      ),
      seatList(table, activity[at]),
    );
  const words =
    view.ends_in === 0 ? "round_finishing" : view.paused ? "round_paused" : "tour_tables_playing";
  return {
    facts: [tables, activity.map((it) => it && { ...it, moves: 0 })],
    draw: () => el("ul", { class: "seating" }, tables.map(card)),
    count: tables.length,
    size: [9.2, 1.9 + 1.3 * Math.max(...tables.map(({ seats }) => seats.length))],
    caption: t(words, { n: view.unfinished }),
  };
}

/**
 * Even pages, of at most so many.
 * @template T
 * @param {T[]} items
 * @param {number} most
 */
function inPages(items, most) {
  const length = Math.ceil(items.length / most);
  const each = Math.ceil(items.length / length);
  return Array.from({ length }, (_, page) => items.slice(page * each, (page + 1) * each));
}

/**
 * Picks the number of columns that gives the largest type.
 * @param {HTMLElement} root
 * @param {Slide} slide
 */
export function fit(root, { count, size: [width, height] }) {
  let best = { columns: 1, type: 0 };
  for (let columns = 1; columns <= count; columns++) {
    const across = root.clientWidth / columns / width;
    const down = root.clientHeight / Math.ceil(count / columns) / height;
    const type = Math.min(across, down, innerHeight * LARGEST_TYPE);
    if (type > best.type) best = { columns, type };
  }
  set(root, "--columns", best.columns);
  set(root, "--rows", Math.ceil(count / best.columns));
  set(root, "--type", `${best.type}px`);
  shrinkLongNames(root);
}

/** @param {HTMLElement} root */
export function shrinkLongNames(root) {
  const names = [...root.querySelectorAll("bdi")];
  const shares = names.map(({ clientWidth, scrollWidth }) => clientWidth / scrollWidth);
  shares.forEach((share, at) => {
    const name = names[at];
    if (name && share < 1) set(name, "--shrink", Math.max(SMALLEST_SHRINK, share * 0.97));
  });
}
