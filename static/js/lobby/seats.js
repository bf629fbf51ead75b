// One seat of the lobby's table.

import { avatar, icon } from "../art.js";
import { el } from "../dom.js";
import { namesOf } from "../names.js";
import { t } from "../texts.js";

/** @typedef {import("./lobby.js").LobbyView} LobbyView */

/** @param {LobbyView} view */
export function isHost({ seat, table }) {
  return seat !== null && seat === table.host;
}

/**
 * @param {LobbyView} view
 * @param {number} seat
 * @param {{addBot: () => unknown, remove: (seat: number) => unknown, swap: (seat: number) => unknown}} host
 */
export function seatItem(view, seat, host) {
  const occupant = view.table.seats[seat];
  const hosting = isHost(view);
  const team = teamTag(view.table.teams?.[seat]);
  if (!occupant) return el("li", { class: "lobby-seat" }, emptySeat(hosting && host.addBot), team);

  const names = namesOf(view.table.seats);
  const name = names[seat];
  const guardian = occupant.guardian
    ? view.table.seats.findIndex((sitter) => sitter?.player === occupant.guardian)
    : -1;
  const mine = seat === view.seat;
  const away = !occupant.bot && !occupant.present;
  const notes = [
    mine && t("lobby_you"),
    seat === view.table.host && t("lobby_host"),
    occupant.bot && t(`lobby_bot_${occupant.bot}`),
    guardian >= 0 && t("lobby_with", { name: names[guardian] }),
    away && t("lobby_away"),
    occupant.wins > 0 && t("lobby_wins", { n: occupant.wins }),
  ];
  const removable = (hosting && !mine) || guardian === view.seat;
  return el(
    "li",
    { class: `lobby-seat${mine ? " mine" : ""}${away ? " away" : ""}` },
    avatar(occupant.avatar),
    el("bdi", {}, name),
    el("small", {}, notes.filter(Boolean).join(" · ")),
    team,
    hosting &&
      seat > 0 &&
      el(
        "button",
        {
          class: "lobby-swap",
          "data-action": "swap",
          "aria-label": t("lobby_swap", { name }),
          onclick: () => host.swap(seat),
        },
        icon("swap"),
      ),
    removable &&
      el(
        "button",
        {
          class: "lobby-remove",
          "data-action": "remove",
          "aria-label": t("lobby_remove", { name }),
          onclick: () => host.remove(seat),
        },
        icon("close"),
      ),
  );
}

/** @param {number | undefined} team */
function teamTag(team) {
  if (team === undefined) return null;
  return el("b", { class: "lobby-team", "data-team": team }, t("lobby_team", { n: team + 1 }));
}

/** @param {false | (() => unknown)} addBot */
function emptySeat(addBot) {
  const chair = el("span", { class: "lobby-chair" }, addBot && icon("plus"));
  if (!addBot) return [chair, el("small", {}, t("lobby_free_seat"))];
  return el(
    "button",
    { class: "lobby-add", "data-action": "add-bot", onclick: addBot },
    chair,
    el("small", {}, t("lobby_add_bot")),
  );
}
