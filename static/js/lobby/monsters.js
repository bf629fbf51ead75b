// Changing the monster of my seat, and of my children's. In some games its colour is the family.

import { request } from "../api.js";
import { avatar } from "../art.js";
import { config } from "../config.js";
import { arrange, el, fill } from "../dom.js";
import { whenChanged } from "../evening/parts.js";
import { namesOf } from "../names.js";
import { colourOf, MonsterPicker } from "../site/monsters.js";
import { t } from "../texts.js";

/** @import { Lobby, LobbyView } from "./lobby.js" */

/**
 * The colours that a seat cannot pick. A bot gives its own up.
 * @param {LobbyView["table"]} table
 * @param {number | null} seat
 */
export function takenColours(table, seat) {
  const peoples = table.seats.flatMap((sitter, each) =>
    sitter?.player && each !== seat ? colourOf(sitter.avatar) : [],
  );
  return [...peoples, ...config.game.reserved_colours];
}

export class Monsters {
  /** @param {Lobby} lobby */
  constructor(lobby) {
    this.lobby = lobby;
    /** @type {Map<string, {title: HTMLElement, picker: MonsterPicker}>} By player. */
    this.rows = new Map();
    this.list = el("div");
    this.problem = el("p", { class: "problem", role: "alert" });
    this.summary = el("summary", { "data-action": "change-monster" });
    this.element = config.game.picks_colour
      ? el("section", { class: "lobby-panel lobby-monsters families" })
      : el("details", { class: "lobby-panel lobby-monsters" }, this.summary);
    this.element.append(this.list, this.problem);
    this.redraw = whenChanged();
  }

  /** @param {LobbyView} view */
  show({ seat: mine, table }) {
    const me = table.seats[mine ?? -1];
    this.element.hidden = !me;
    if (!me) return;
    this.redraw(me.avatar, () => fill(this.summary, avatar(me.avatar), t("lobby_change_monster")));
    const names = namesOf(table.seats);
    const kind = config.game.picks_colour ? "family" : "monster";
    const parts = table.seats.flatMap((sitter, seat) => {
      if (!sitter?.player || (sitter !== me && sitter.guardian !== me.player)) return [];
      const { title, picker } = this.rowOf(sitter.player);
      title.textContent =
        sitter === me ? t(`lobby_your_${kind}`) : t(`lobby_${kind}_of`, { name: names[seat] });
      picker.show(sitter.avatar, takenColours(table, seat));
      return [title, picker.element];
    });
    arrange(this.list, parts);
  }

  /** @param {string} player */
  rowOf(player) {
    const row = this.rows.get(player) ?? {
      title: el("h2"),
      picker: new MonsterPicker((monster) =>
        this.lobby.attempt(() => this.pick(player, monster), this.problem),
      ),
    };
    this.rows.set(player, row);
    return row;
  }

  /**
   * @param {string} player
   * @param {number} monster
   */
  async pick(player, monster) {
    const seat = this.lobby.view.table.seats.findIndex((sitter) => sitter?.player === player);
    await request("PUT", `/tables/${config.code}/seats/${seat}/avatar`, { avatar: monster });
    const whose = player === config.me?.id ? "" : `?as=${player}`;
    await request("PATCH", `/me${whose}`, { avatar: monster });
  }
}
