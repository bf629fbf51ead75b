// Listing the table, for a host with nobody to invite. Everyone at a listed table is told.

import { request } from "../api.js";
import { config } from "../config.js";
import { el } from "../dom.js";
import { t } from "../texts.js";
import { isHost } from "./seats.js";

/** @import { Lobby, LobbyView } from "./lobby.js" */

export class Listing {
  /** @param {Lobby} lobby */
  constructor(lobby) {
    this.problem = el("p", { class: "problem", role: "alert" });
    this.control = el("input", { type: "checkbox", role: "switch", "data-action": "list" });
    this.control.addEventListener("change", () => {
      const house = { listed: this.control.checked };
      lobby.attempt(() => request("PATCH", `/tables/${config.code}`, { house }), this.problem);
    });
    const words = el("span", {}, t("house_listed"), el("small", {}, t("house_listed_help")));
    this.row = el("label", { class: "lobby-setting" }, words, this.control);
    this.element = el("section", { class: "lobby-panel lobby-listing" }, this.row, this.problem);
    this.wasListed = false;
    this.takenSeats = 0;
  }

  /** @param {LobbyView} view */
  show(view) {
    const { house, seats } = view.table;
    const [hosting, taken] = [isHost(view), seats.filter(Boolean).length];
    // The switch is still on, so this page did not turn it off.
    if (this.control.checked && this.wasListed && !house.listed && taken > this.takenSeats)
      this.problem.textContent = t("lobby_taken_off_list");
    if (!this.wasListed) this.takenSeats = taken;
    this.wasListed = this.control.checked = house.listed;
    this.control.hidden = this.control.disabled = !hosting;
    this.element.hidden = !config.listing || !(house.listed || (hosting && seats.length > 1));
  }
}
