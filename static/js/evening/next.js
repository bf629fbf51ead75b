// After a match: the evening's tally, a rematch, or another game with the same company.

import { explain, request } from "../api.js";
import { avatar, icon } from "../art.js";
import { config } from "../config.js";
import { el, fill } from "../dom.js";
import { namesOf } from "../names.js";
import { withHouseRules } from "../site/house-rules.js";
import { t } from "../texts.js";
import { gamesFor } from "./games.js";
import { button, whenChanged } from "./parts.js";
import { onBigScreen } from "./screen.js";

/** @import { Evening } from "./evening.js" */
/** @import { View } from "../table/types.js" */

const DOUBLE_TAP_MS = 2000;

export class WhatNext {
  /** @param {Evening} evening */
  constructor(evening) {
    this.evening = evening;
    this.tally = el("ul", { class: "tally", "aria-label": t("evening_tally") });
    this.wishes = el("p", { class: "wishes", role: "status" });
    this.again = button("rematch", t("play_again"), () => this.askAgain(), "gold");
    this.another = button("another-game", t("another_game"), () => this.chooseGame());
    this.leave = button("leave-table", t("leave_table"), () => evening.leave());
    this.sit = button("sit-again", t("lobby_sit"), () => evening.ask("POST", "/seats", {}), "gold");
    this.redraw = whenChanged();
    this.askedAt = 0;
  }

  /** @param {View} view */
  parts(view) {
    this.show(view);
    return [this.tally, this.wishes, this.again, this.sit, this.another, this.leave];
  }

  /** @param {View} view */
  show({ seat: mine, table, result, removed }) {
    const { sheets, scene } = this.evening.table;
    if (table.status === "playing") {
      this.askedAt = 0;
      return sheets.close("games");
    }
    const asked = mine !== null && table.again.includes(mine);
    const others = table.again.filter((seat) => seat !== mine);
    const about = (/** @type {string} */ key, /** @type {number[]} */ seats) =>
      seats.length ? scene?.stage.say({ key, seats, n: seats.length }) : "";
    const missing = (table.missing.again ?? []).filter((seat) => seat !== mine);
    const left = table.left.map(({ seat }) => seat);
    const news = [
      removed ? t("you_were_removed") : about("have_left", left),
      asked ? t("again_asked") : about("would_play_again", others),
      about("votes_missing", missing),
    ];
    const words = news.filter(Boolean).join(" ");
    if (this.wishes.textContent !== words) fill(this.wishes, words);
    this.again.hidden = mine === null;
    const people = table.seats.filter((sitter) => sitter?.player && !sitter.guardian);
    this.leave.hidden = mine === null || table.host === null || people.length + left.length < 2;
    const hasRoom = table.seats.some((sitter) => !sitter?.player && !sitter?.bot);
    this.sit.hidden =
      mine !== null ||
      !config.me ||
      onBigScreen ||
      !hasRoom ||
      table.house.locked ||
      Boolean(removed);
    this.another.hidden = mine === null || mine !== table.host;
    // After one match the tally would only repeat its result.
    this.tally.hidden = table.played < 2;
    const names = namesOf(table.seats);
    const sitters = table.seats
      .flatMap((sitter, seat) =>
        sitter
          ? {
              ...sitter,
              name: names[seat],
              wins: sitter.wins + Number(result?.winners.includes(seat) ?? 0),
            }
          : [],
      )
      .sort((a, b) => b.wins - a.wins);
    this.redraw(sitters, () =>
      fill(
        this.tally,
        el("li", {}, icon("crown"), t("evening_tally")),
        sitters.map(({ name, wins, avatar: monster }) =>
          el(
            "li",
            { title: name },
            avatar(monster),
            el("span", { class: "visually-hidden" }, name),
            el("b", {}, wins),
          ),
        ),
      ),
    );
  }

  askAgain() {
    // The first of two taps may already have started the rematch.
    if (Date.now() - this.askedAt < DOUBLE_TAP_MS || !this.evening.send({ type: "again" })) return;
    this.askedAt = Date.now();
    fill(this.wishes, t("again_asked"));
  }

  async chooseGame() {
    const { evening } = this;
    const list = el("div", { class: "menu-buttons" }, t("loading"));
    const toLobby = button("lobby", t("change_seats"), () => evening.ask("POST", "/lobby"), "gold");
    evening.table.sheets.open("games", t("another_game"), list, el("footer", {}, toLobby));
    const change = (/** @type {string} */ game) =>
      withHouseRules(game, (options) =>
        request("PATCH", `/tables/${config.code}`, { game, options }),
      ).catch((error) => fill(list, explain(error)));
    try {
      const games = await gamesFor(evening.view?.table.seats ?? []);
      const buttons = games
        .filter(({ id }) => id !== config.game.id)
        .map(({ id, name }) => button(`game-${id}`, name, () => change(id)));
      fill(list, buttons);
    } catch (error) {
      fill(list, explain(error));
    }
  }
}
