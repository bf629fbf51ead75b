// The organiser's view of a round: every table live, with ways to watch it and to correct it.

import { avatar, icon } from "../art.js";
import { config } from "../config.js";
import { arrange, el, fill, set } from "../dom.js";
import { whenChanged } from "../evening/parts.js";
import { t } from "../texts.js";
import { ask, asking, attempt, openDialog } from "./dialog.js";
import { nameOf, progressBar, seatList } from "./parts.js";
import { menu } from "./plan.js";

/** @import { Activity, Table, Tournament } from "./types.js" */

export class RoundTables {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.tabs = el("div", {
      class: "round-tabs",
      role: "group",
      "aria-label": t("tour_which_round"),
    });
    this.grid = el("ul", { class: "round-tables" });
    root.append(this.tabs, this.grid);
    this.redrawTabs = whenChanged();
    /** @type {Map<string, TableCard>} */
    this.cards = new Map();
    /** @type {{round: number, tables: Table[]} | null} An earlier round that is on show. */
    this.earlier = null;
    /** @type {Tournament | null} */
    this.view = null;
  }

  /** @param {Tournament} view */
  show(view) {
    if (view.round !== this.view?.round) this.earlier = null;
    this.view = view;
    this.root.hidden = !view.round;
    const { round, tables } = this.earlier ?? view;
    const tab = (/** @type {unknown} */ _, /** @type {number} */ at) =>
      el(
        "button",
        {
          class: "picker",
          "aria-pressed": String(at + 1 === round),
          onclick: () => this.turnTo(at + 1),
        },
        t("tour_round", { round: at + 1 }),
      );
    this.redrawTabs([round, view.round], () =>
      fill(this.tabs, Array.from({ length: view.round }, tab)),
    );
    const activity = new Map(this.earlier ? [] : view.activity?.map((each) => [each.number, each]));
    const cards = tables.map((table) => {
      const key = `${round} ${table.number}`;
      const card = this.cards.get(key) ?? new TableCard(round, () => this.turnTo(round));
      this.cards.set(key, card);
      card.show(table, activity.get(table.number));
      return card.element;
    });
    arrange(this.grid, cards);
  }

  /** @param {number} round */
  turnTo(round) {
    return attempt(async () => {
      this.earlier = round === this.view?.round ? null : await ask("GET", `/rounds/${round}`);
      if (this.view) this.show(this.view);
    });
  }
}

/** Its buttons stay in place while play goes on, so that no tap is lost. */
class TableCard {
  /**
   * @param {number} round
   * @param {() => unknown} corrected
   */
  constructor(round, corrected) {
    this.round = round;
    this.corrected = corrected;
    this.play = el("div");
    this.buttons = el("div", { class: "buttons" });
    this.element = el("li", { class: "panel" }, this.play, this.buttons);
    this.redrawPlay = whenChanged();
    this.redrawButtons = whenChanged();
  }

  /**
   * @param {Table} table
   * @param {Activity} [activity]
   */
  show(table, activity) {
    const { number, status } = table;
    const words = activity?.halted
      ? t("tour_table_halted")
      : status === "playing"
        ? t("tour_moves", { n: activity?.moves ?? 0 })
        : t(`tour_table_${table.corrected ? "corrected" : status}`);
    set(this.element, "data-status", status);
    this.redrawPlay([table, activity], () =>
      fill(
        this.play,
        el("header", {}, el("h2", {}, t("tour_table", { number })), el("small", {}, words)),
        progressBar(table, activity),
        seatList(table, activity),
      ),
    );
    const href = `${config.base}${table.match ? `/matches/${table.match}` : `/t/${table.code}`}`;
    const onclick = () => this.correct(table);
    this.redrawButtons(table, () =>
      fill(
        this.buttons,
        el(
          "a",
          { class: "btn plain", "data-action": "watch", href },
          icon("eye"),
          t(table.match ? "tour_replay" : "tour_watch"),
        ),
        el("button", { class: "btn plain", "data-action": "correct", onclick }, t("tour_correct")),
      ),
    );
  }

  /** @param {Table} table */
  correct({ number, seats, status, corrected }) {
    const ranks = seats.map(({ rank }) => rank ?? 1);
    const oneSide = seats.every(
      ({ team }) => team === seats[0]?.team && (team !== null || seats.length < 2),
    );
    /** @type {[number, string | number][]} */
    const places = oneSide
      ? [
          [1, t("tour_won")],
          [2, t("tour_lost")],
        ]
      : seats.map((_, at) => [at + 1, at + 1]);
    const rows = seats.map((seat, at) => {
      const place = menu(`rank-${at}`, places, seat.rank ?? 1, (rank) => (ranks[at] = rank));
      return el(
        "label",
        { class: "setting" },
        el("span", { class: "entrant" }, avatar(seat.avatar), nameOf(seat)),
        place,
      );
    });
    const send = (
      /** @type {string} */ method,
      /** @type {object | undefined} */ body = undefined,
    ) => ask(method, `/rounds/${this.round}/tables/${number}/result`, body).then(this.corrected);
    openDialog(
      t("tour_result_of", { number }),
      el(
        "p",
        {},
        t("tour_correct_help"),
        status === "playing" && ` ${t("tour_correct_unfinished")}`,
      ),
      el("div", {}, rows),
      el(
        "div",
        { class: "buttons" },
        asking("save", t("tour_save"), () => send("PUT", { ranks }), "gold"),
        corrected && asking("uncorrect", t("tour_uncorrect"), () => send("DELETE")),
      ),
    );
  }
}
