// The standings or, before any result, who has entered.

import { avatar } from "../art.js";
import { config } from "../config.js";
import { el } from "../dom.js";
import { t } from "../texts.js";
import { hasResults, medal, nameOf, pointsOf } from "./parts.js";

/** @import { Row, Tournament } from "./types.js" */

/**
 * @param {Tournament} view
 * @param {(row: Row) => void} [choose] With it, each name is a button.
 */
export function standingsOf(view, choose) {
  const person = (/** @type {Row} */ row) =>
    el(
      choose ? "button" : "span",
      { class: "entrant", "data-player": row.player, onclick: choose && (() => choose(row)) },
      avatar(row.avatar),
      nameOf(row),
      row.status === "out" && el("small", {}, t("tour_out")),
    );
  const isMine = (/** @type {Row} */ row) => row.player === config.me?.id;
  if (!hasResults(view)) {
    const items = view.standings.map((row) => el("li", { "data-mine": isMine(row) }, person(row)));
    return [
      el("h2", {}, t("tour_entrants", { n: view.entrants })),
      items.length ? el("ul", { class: "crowd" }, items) : el("p", {}, t("tour_nobody_yet")),
    ];
  }
  const heads = ["place", "name", "points", "wins", "opponents"].map((name) =>
    el("th", { scope: "col" }, t(`tour_column_${name}`)),
  );
  const rows = view.standings.map((row) =>
    el(
      "tr",
      { "data-mine": isMine(row) },
      el("td", {}, medal(row.rank)),
      el("th", { scope: "row" }, person(row)),
      el("td", {}, el("b", {}, pointsOf(row.points))),
      el("td", {}, row.wins),
      el("td", {}, pointsOf(row.opponents)),
    ),
  );
  return [
    el("h2", {}, t("tour_standings")),
    el("table", { class: "ranking" }, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, rows)),
  ];
}
