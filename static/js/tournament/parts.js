// What the pages of a tournament draw alike.

import { avatar, icon } from "../art.js";
import { config } from "../config.js";
import { el, fill } from "../dom.js";
import { t } from "../texts.js";
import { page } from "./types.js";

/** @import { Activity, Named, Row, Seat, Table, Tournament } from "./types.js" */

const MOST_ON_A_STEP = 4;
const numbers = new Intl.NumberFormat(config.language, { maximumFractionDigits: 1 });

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} points */
export function pointsOf(points) {
  return numbers.format(points);
}

/** @param {Named} who */
export function nameOf(who) {
  return el("bdi", {}, who.name || t("tour_anonymous"));
}

/** @param {string} [id] */
export function gameName(id = "") {
  return page.games[id]?.name ?? id;
}

/** @param {string} id */
export function coverOf(id) {
  const template = document.querySelector(`template[data-cover="${id}"]`);
  return template instanceof HTMLTemplateElement && template.content.cloneNode(true);
}

/** @param {number} rank */
export function medal(rank) {
  return el("b", { class: "medal", "data-rank": rank }, rank);
}

/** Whether any table has a result yet. @param {Tournament} view */
export function hasResults(view) {
  return view.standings.some(({ played }) => played);
}

/** The page's title, and the line under it. @param {Tournament} view */
export function showHeading(view) {
  // The page holds the words and pictures of only the games that were planned when it was sent.
  if (view.games.join() !== page.view.games.join() && view.games.some((id) => !page.games[id]))
    location.reload();
  const { round, rounds, stage } = view;
  const words = {
    entering: [t("tour_rounds", { n: rounds }), t("tour_entrants", { n: view.entrants })],
    playing: [t("tour_round_of", { round, rounds }), gameName(view.games[round - 1])],
    between: [t("tour_round_done", { round, rounds })],
    finished: [t("tour_over")],
  }[stage];
  if (view.paused && stage === "playing") words.push(t("tour_paused"));
  fill(part("title"), view.name);
  fill(part("stage"), words.join(" · "));
}

/**
 * A table's people, with their places once it has a result.
 * @param {Table} table
 * @param {Activity} [activity]
 */
export function seatList(table, activity) {
  const teams = [...new Set(table.seats.map(({ team }) => team))];
  const item = (/** @type {Seat} */ seat, /** @type {number} */ at) => {
    const standIn = activity?.stand_ins.includes(at);
    const isAway = seat.absent || activity?.away.includes(at);
    const note = seat.bot || standIn ? "tour_bot" : isAway && "tour_away";
    return el(
      "li",
      { "data-turn": !standIn && activity?.awaited.includes(at), "data-note": note },
      avatar(seat.avatar),
      nameOf(seat),
      teams.length > 1 && el("i", { class: "team" }, "ABCD"[teams.indexOf(seat.team)]),
      (seat.rank === null || seat.absent) && note && el("small", {}, t(note)),
      seat.rank !== null && medal(seat.rank),
    );
  };
  const items = table.seats.map((seat, at) => ({ rank: seat.rank ?? 0, item: item(seat, at) }));
  const inOrder = items.sort((a, b) => a.rank - b.rank).map((each) => each.item);
  return el("ul", { class: "round-seats" }, inOrder);
}

/**
 * @param {Table} table
 * @param {Activity} [activity]
 */
export function progressBar(table, activity) {
  const done = table.status === "playing" ? (activity?.progress ?? 0) : 1;
  return el("div", { class: "progress", "--done": done, "aria-hidden": "true" });
}

/**
 * Those who are named on the podium. A crowded step only counts the rest.
 * @param {Row[]} standings
 */
export function onPodium(standings) {
  const onStep = (/** @type {number} */ rank) =>
    standings.filter((row) => row.rank === rank && row.played).slice(0, MOST_ON_A_STEP);
  return [1, 2, 3].flatMap(onStep);
}

/** The first three places. Those who share one stand on the same step. @param {Row[]} standings */
export function podium(standings) {
  const step = (/** @type {number} */ rank) => {
    const rows = standings.filter((row) => row.rank === rank && row.played);
    const [first] = rows;
    const others = rows.length - MOST_ON_A_STEP;
    const figure = (/** @type {Row} */ row) => el("li", {}, avatar(row.avatar), nameOf(row));
    return (
      first &&
      el(
        "li",
        { "data-rank": rank, "data-shared": rows.length > 1 },
        rank === 1 && icon("crown"),
        el("ul", {}, rows.slice(0, MOST_ON_A_STEP).map(figure)),
        others > 0 && el("small", {}, t("tour_and_others", { n: others })),
        el("p", {}, el("b", {}, rank), t("tour_points", { points: pointsOf(first.points) })),
      )
    );
  };
  return el("ol", { class: "podium", "aria-label": t("tour_podium") }, [1, 2, 3].map(step));
}
