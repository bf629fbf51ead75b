// The result, and the sheet that explains a score line by line.

import { art, avatar, icon } from "../art.js";
import { el, set } from "../dom.js";

/** @import { Stage } from "./stage.js" */
/** @import { Line, Result } from "./types.js" */

/**
 * @param {Stage} stage
 * @param {Result} result
 */
export function resultParts(stage, result) {
  const { winners, ranks, scores, sheet } = result;
  const teams = result.cooperative ? ranks.map(() => 0) : teamsOf(stage);
  const rankOf = (/** @type {number[]} */ [seat = 0]) => ranks[seat] ?? 0;
  const sides = sidesOf(teams, [scores, ranks]).sort((a, b) => rankOf(a) - rankOf(b));
  // Those who lost to the game itself came neither first nor last.
  const isRanked = winners.length > 0 || new Set(ranks).size > 1;
  const standings = sides.map((seats) => {
    const [seat = 0] = seats;
    const won = winners.includes(seat);
    return el(
      "li",
      { "data-winner": won },
      el("span", { class: "rank" }, won ? icon("crown") : isRanked && ranks[seat]),
      portraits(stage, seats),
      el("b", { class: "player" }, called(stage, seats)),
      el("b", { class: "total" }, scores[seat]),
    );
  });
  return [
    el(
      "div",
      { class: "outcome" },
      el("p", { class: "reason" }, stage.say(result.reason)),
      el("p", { class: "unit" }, stage.say(result.unit)),
      el("ol", { class: "standings", "data-many": ranks.length > 4 }, standings),
    ),
    sheet.length > 0 && scoreSheet(stage, sheet),
  ];
}

/**
 * @param {Stage} stage
 * @param {Line[]} lines
 */
export function scoreSheet(stage, lines) {
  const sides = sidesOf(
    teamsOf(stage),
    lines.map((line) => line.values),
  );
  const heads = sides.map((seats) =>
    el(
      "th",
      { scope: "col" },
      el("span", { class: "player" }, called(stage, seats)),
      portraits(stage, seats),
    ),
  );
  const rows = lines.map(({ label, values, art: symbol }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, symbol && art(symbol), stage.say(label)),
      sides.map(([seat = 0]) => el("td", { class: values[seat] ? null : "nil" }, values[seat])),
    ),
  );
  const head = el("thead", {}, el("tr", {}, el("td"), heads));
  return el(
    "table",
    { class: "score-sheet", "data-players": stage.names.length },
    head,
    el("tbody", {}, rows),
  );
}

/**
 * Stands the names of a sheet's score table upright, if they make it too wide.
 * @param {HTMLElement} sheet
 */
export function fitNames(sheet) {
  const table = sheet.querySelector(".score-sheet");
  if (!(table instanceof HTMLElement) || !table.parentElement) return;
  set(table, "data-upright", false);
  const body = table.parentElement;
  if (body.scrollWidth <= body.clientWidth) return;
  set(table, "data-upright", true);
  const heights = [...table.querySelectorAll(".player")].map((name) => name.clientHeight);
  set(table, "--names", `${Math.max(...heights)}px`);
}

/** Each seat's team. Where there are no rival teams, each seat is its own. @param {Stage} stage */
function teamsOf(stage) {
  const { teams, seats } = stage.view.table;
  return teams && new Set(teams).size > 1 ? teams : seats.map((_, seat) => seat);
}

/**
 * The seats by team, if team-mates have the same values throughout. If not, each by itself.
 * @param {number[]} teams Each seat's.
 * @param {unknown[][]} lines Each has a value for every seat.
 */
function sidesOf(teams, lines) {
  const seats = teams.map((_, seat) => seat);
  const sides = [...new Set(teams)].map((team) => seats.filter((seat) => teams[seat] === team));
  const scoreAsOne = sides.every((side) =>
    lines.every((values) => new Set(side.map((seat) => values[seat])).size === 1),
  );
  return scoreAsOne ? sides : seats.map((seat) => [seat]);
}

/**
 * @param {Stage} stage
 * @param {number[]} seats
 */
function called(stage, seats) {
  return seats.map((seat) => stage.names[seat]).join(", ");
}

/**
 * @param {Stage} stage
 * @param {number[]} seats
 */
function portraits(stage, seats) {
  const monsters = seats.map((seat) => avatar(stage.view.table.seats[seat]?.avatar ?? 0));
  return el("span", { class: "portraits" }, monsters);
}
