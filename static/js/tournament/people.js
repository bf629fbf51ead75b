// What an organiser can do about one person.

import { config } from "../config.js";
import { el } from "../dom.js";
import { t } from "../texts.js";
import { ask, asking, confirmFirst, openDialog } from "./dialog.js";
import { nameOf } from "./parts.js";

/** @import { Named, Row, Tournament } from "./types.js" */

/**
 * @param {Row} row
 * @param {Tournament} view
 */
export function openEntrant(row, view) {
  const change = (/** @type {object} */ body) => ask("PATCH", `/entrants/${row.player}`, body);
  const name = el("input", { name: "alias", value: row.name, maxlength: config.longestName });
  const rename = asking(
    "rename",
    t("tour_rename"),
    () => change({ name: name.value.trim() || null }),
    "gold",
  );
  rename.type = "submit";
  const sure = (/** @type {string} */ action, /** @type {() => Promise<unknown>} */ work) => {
    const key = `tour_${action}`;
    const onclick = () => confirmFirst(key, work);
    return el("button", { class: "btn plain", "data-action": action, onclick }, t(key));
  };
  const organises = view.organisers.some(({ player }) => player === row.player);
  openDialog(
    nameOf(row),
    el(
      "form",
      { onsubmit: (event) => event.preventDefault() },
      el("label", { class: "name-box" }, t("tour_shown_as"), name),
      el("small", {}, t("tour_shown_as_help")),
      rename,
    ),
    el(
      "div",
      { class: "buttons" },
      row.status === "out"
        ? asking("readmit", t("tour_readmit"), () => change({ status: "playing" }))
        : asking("sit-out", t("tour_sit_out"), () => change({ status: "out" })),
      !organises && sure("promote", () => ask("POST", "/organisers", { player: row.player })),
      sure("remove", () => change({ status: "removed" })),
    ),
  );
}

/** The organisers, and those who were removed. @param {Tournament} view */
export function otherPeople({ club, organisers, removed }) {
  const dismiss = (/** @type {Named} */ who) =>
    who.player !== config.me?.id &&
    asking("dismiss", t("tour_dismiss"), () => ask("DELETE", `/organisers/${who.player}`));
  const readmit = (/** @type {Named} */ who) =>
    asking("readmit", t("tour_readmit"), () =>
      ask("PATCH", `/entrants/${who.player}`, { status: "playing" }),
    );
  const list = (/** @type {Named[]} */ people, /** @type {typeof dismiss} */ button) =>
    el(
      "ul",
      { class: "others" },
      people.map((who) => el("li", {}, nameOf(who), button(who))),
    );
  return [
    el("h3", {}, t("tour_organisers")),
    list(organisers, dismiss),
    el("small", {}, t(club ? "tour_club_organisers_help" : "tour_organisers_help")),
    ...(removed.length ? [el("h3", {}, t("tour_removed")), list(removed, readmit)] : []),
  ];
}
