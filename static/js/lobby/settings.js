// The table's size and variants: the host changes them, and everyone else reads them.

import { FIRST_BOT, request } from "../api.js";
import { config } from "../config.js";
import { el, fill } from "../dom.js";
import { gamesFor } from "../evening/games.js";
import { t } from "../texts.js";
import { optionRow } from "./options.js";
import { isHost } from "./seats.js";

/** @typedef {import("./lobby.js").LobbyView} LobbyView */
/** @typedef {Record<string, boolean | number>} Options */
/** @typedef {{game?: string, seats?: number, options?: Options}} Change */

// A bot that plays at random is for tests and benchmarks.
const LEVELS = config.bots.filter((level) => level !== "random");
const VARIANTS = config.game.options.filter((option) => !option.house_rule);

export class Settings {
  /** @param {(change: Change) => unknown} change */
  constructor(change) {
    /** @type {number | null} A size that was asked for, and that the variants do not yet allow. */
    this.wished = null;
    const resize = (/** @type {number} */ seats) => change({ seats: (this.wished = seats) });
    /** @param {Options} options */
    const vary = async (options) => {
      await change({ options });
      if (this.wished) change({ seats: this.wished });
    };
    this.game = el("select", { class: "picker", name: "game" }, el("option", {}, config.game.name));
    this.game.addEventListener("change", () => change({ game: this.game.value }));
    this.gameRow = el("label", { class: "lobby-setting" }, t("lobby_game"), this.game);
    this.listedFor = 0;
    this.sizes = config.game.players.map((seats) =>
      el("button", { class: "picker", "data-seats": seats, onclick: () => resize(seats) }, seats),
    );
    this.sizeRow = el(
      "div",
      { class: "lobby-setting", role: "group", "aria-label": t("lobby_players") },
      t("lobby_players"),
      el("div", {}, this.sizes),
    );
    this.variants = VARIANTS.map((option) =>
      optionRow(option, (value) => vary({ [option.name]: value })),
    );
    const lots = new Set(VARIANTS.map((option) => option.lot).filter(Boolean));
    this.lotRows = [...lots].map((name) => lot(name, vary));
    this.level = el(
      "select",
      { class: "picker" },
      LEVELS.map((level) =>
        el("option", { value: level, selected: level === FIRST_BOT }, t(`lobby_bot_${level}`)),
      ),
    );
    this.levelChosen = false;
    this.level.addEventListener("change", () => (this.levelChosen = true));
    /** @type {Promise<void> | undefined} */
    this.levelKnown = undefined;
    this.levelRow = el("label", { class: "lobby-setting" }, t("lobby_new_bots"), this.level);
    this.problem = el("p", { class: "problem", role: "alert" });
    this.element = el(
      "section",
      { class: "lobby-panel", "aria-label": t("lobby_game_settings") },
      this.gameRow,
      this.sizeRow,
      this.problem,
      this.levelRow,
      this.variants.map(({ row }) => row),
      this.lotRows,
    );
  }

  /** @param {LobbyView} view */
  show(view) {
    const { table } = view;
    const hosting = isHost(view);
    const people = table.seats.filter((occupant) => occupant && !occupant.bot).length;
    if (this.wished === table.seats.length) this.wished = null;
    for (const button of this.sizes) {
      const size = Number(button.dataset.seats);
      button.setAttribute("aria-pressed", String(size === table.seats.length));
      button.disabled = size < people;
    }
    if (hosting && people !== this.listedFor) {
      this.listedFor = people;
      gamesFor(table.seats).then(
        (games) => this.listGames(games),
        () => (this.listedFor = 0),
      );
    }
    for (const row of [this.gameRow, this.sizeRow, this.levelRow, ...this.lotRows])
      row.hidden = !hosting;
    if (hosting) this.levelKnown ??= this.suggestLevel();
    for (const { row, control, show } of this.variants) {
      const value = show(table.options);
      control.disabled = !hosting;
      row.hidden = !hosting && value === false;
    }
    this.element.hidden = !hosting && this.variants.every(({ row }) => row.hidden);
  }

  /** The level of the bots to seat. */
  async botLevel() {
    await this.levelKnown;
    return this.level.value;
  }

  /** Bots are easy in the host's first match of a game, and grow with each level beaten. */
  async suggestLevel() {
    /** @type {{items: {game: string, level: string}[]}} */
    const { items } = await request("GET", "/me/progress").catch(() => ({ items: [] }));
    const played = items.find(({ game }) => game === config.game.id);
    if (played && !this.levelChosen) this.level.value = played.level;
  }

  /** @param {{id: string, name: string}[]} games */
  listGames(games) {
    fill(
      this.game,
      games.map(({ id, name }) =>
        el("option", { value: id, selected: id === config.game.id }, name),
      ),
    );
  }
}

/**
 * A button for each number of these variants that can be drawn. The others are switched off.
 * @param {string} name
 * @param {(options: Options) => unknown} choose
 */
function lot(name, choose) {
  const names = VARIANTS.filter((each) => each.lot === name).map((each) => each.name);
  const draw = (/** @type {number} */ count) => {
    const left = [...names];
    for (let drawn = 0; drawn < count; drawn++)
      left.splice(Math.floor(Math.random() * left.length), 1);
    choose(Object.fromEntries(names.map((each) => [each, !left.includes(each)])));
  };
  const buttons = names.map((_, index) => {
    const n = index + 1;
    const label = t("lobby_draw", { n });
    return el("button", { class: "picker", "aria-label": label, onclick: () => draw(n) }, n);
  });
  const title = t(`lot_${name}`);
  const words = el("span", {}, title, el("small", {}, t("lobby_draw_how_many")));
  const attributes = { class: "lobby-setting lobby-lot", role: "group", "aria-label": title };
  return el("div", attributes, words, el("div", {}, buttons));
}
