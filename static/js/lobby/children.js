// Seating a child who has no phone, to play on this device.

import { request } from "../api.js";
import { config } from "../config.js";
import { el, fill } from "../dom.js";
import { button, whenChanged } from "../evening/parts.js";
import { namesOf } from "../names.js";
import { t } from "../texts.js";

/** @import { Lobby, LobbyView } from "./lobby.js" */

export class Children {
  /** @param {Lobby} lobby */
  constructor(lobby) {
    this.lobby = lobby;
    this.known = el("div", { class: "lobby-buttons" });
    this.name = el("input", { name: "child", autocomplete: "off", autocapitalize: "words" });
    const add = el("button", { class: "btn gold", "data-action": "add-child" }, t("lobby_seat"));
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      lobby.press(add, () => this.add());
    };
    const field = el("label", { class: "name-box" }, t("lobby_child_name"), this.name);
    this.element = el(
      "details",
      { class: "lobby-panel lobby-children" },
      el("summary", {}, t("lobby_add_child")),
      el(
        "div",
        {},
        el("small", {}, `${t("lobby_add_child_help")} ${t("lobby_child_is_private")}`),
        this.known,
        el("form", { class: "lobby-sit", onsubmit }, field, add),
      ),
    );
    this.redraw = whenChanged();
  }

  /** @param {LobbyView} view */
  show({ seat, table }) {
    const lockedOut = table.house.locked && seat !== table.host;
    this.element.hidden = seat === null || lockedOut || table.seats.every(Boolean);
    const names = namesOf(config.children);
    const standing = config.children
      .map(({ id }, index) => ({ id, name: names[index] }))
      .filter(({ id }) => !table.seats.some((sitter) => sitter?.player === id));
    this.redraw(standing, () =>
      fill(
        this.known,
        standing.map(({ id, name }) =>
          button("seat-child", t("lobby_seat_child", { name }), () =>
            this.lobby.attempt(() => this.seat(id)),
          ),
        ),
      ),
    );
  }

  async add() {
    const child = await request("POST", "/me/children", { name: this.name.value });
    config.children.push(child);
    this.name.value = "";
    await this.seat(child.id);
  }

  /** @param {string} child */
  seat(child) {
    return request("POST", `/tables/${config.code}/seats`, { child });
  }
}
