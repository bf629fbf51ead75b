// The result, and the sheet that explains a score line by line.

import { art, avatar, icon } from "../art.js";
import { el } from "../dom.js";

/** @import { Stage } from "./stage.js" */
/** @import { Line, Result } from "./types.js" */

/**
 * @param {Stage} stage
 * @param {Result} result
 */
export function resultParts(stage, result) {
  const { winners, ranks, scores, sheet } = result;
  const seats = ranks.map((_, seat) => seat).sort((a, b) => (ranks[a] ?? 0) - (ranks[b] ?? 0));
  const standings = seats.map((seat) =>
    el(
      "li",
      { "data-winner": winners.includes(seat) },
      el("span", { class: "rank" }, winners.includes(seat) ? icon("crown") : ranks[seat]),
      portrait(stage, seat),
      el("b", { class: "player" }, stage.names[seat]),
      el("b", { class: "total" }, scores[seat]),
    ),
  );
  return [
    el(
      "div",
      { class: "outcome" },
      el("p", { class: "reason" }, stage.say(result.reason)),
      el("p", { class: "unit" }, stage.say(result.unit)),
      el("ol", { class: "standings", "data-many": seats.length > 4 }, standings),
    ),
    sheet.length > 0 && scoreSheet(stage, sheet),
  ];
}

/**
 * @param {Stage} stage
 * @param {Line[]} lines
 */
export function scoreSheet(stage, lines) {
  const heads = stage.names.map((name, seat) =>
    el("th", { scope: "col", title: name }, portrait(stage, seat), el("span", {}, name)),
  );
  const rows = lines.map(({ label, values, art: symbol }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, symbol && art(symbol), stage.say(label)),
      values.map((value) => el("td", { class: value ? null : "nil" }, value ?? "")),
    ),
  );
  const head = el("thead", {}, el("tr", {}, el("td"), heads));
  return el(
    "table",
    { class: "score-sheet", "data-players": heads.length },
    head,
    el("tbody", {}, rows),
  );
}

/**
 * @param {Stage} stage
 * @param {number} seat
 */
function portrait(stage, seat) {
  return avatar(stage.view.table.seats[seat]?.avatar ?? 0);
}
