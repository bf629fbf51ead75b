// One seat of the lobby's table.

import { avatar, icon } from "../art.js";
import { el } from "../dom.js";
import { t } from "../texts.js";

/** @typedef {import("./lobby.js").LobbyView} LobbyView */

/** @param {LobbyView} view */
export function isHost({ seat, table }) {
  return seat !== null && seat === table.host;
}

/**
 * @param {LobbyView} view
 * @param {number} seat
 * @param {{addBot: () => unknown, remove: (seat: number) => unknown}} host What the host can do.
 */
export function seatItem(view, seat, host) {
  const occupant = view.table.seats[seat];
  const hosting = isHost(view);
  if (!occupant) return el("li", { class: "lobby-seat" }, emptySeat(hosting && host.addBot));

  const mine = seat === view.seat;
  const away = !occupant.bot && !occupant.present;
  const notes = [
    mine && t("lobby_you"),
    seat === view.table.host && t("lobby_host"),
    occupant.bot && t(`lobby_bot_${occupant.bot}`),
    away && t("lobby_away"),
  ];
  const removable = hosting && !mine;
  return el(
    "li",
    { class: `lobby-seat${mine ? " mine" : ""}${away ? " away" : ""}` },
    avatar(occupant.avatar),
    el("bdi", {}, occupant.name),
    el("small", {}, notes.filter(Boolean).join(" · ")),
    removable &&
      el(
        "button",
        {
          class: "lobby-remove",
          "data-action": "remove",
          "aria-label": t("lobby_remove", { name: occupant.name }),
          onclick: () => host.remove(seat),
        },
        icon("close"),
      ),
  );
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
