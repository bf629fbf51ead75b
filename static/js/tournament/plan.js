// The fields in which an organiser plans a tournament: its name, its tables and its rounds.

import { Refusal } from "../api.js";
import { icon } from "../art.js";
import { el, fill } from "../dom.js";
import { hasText, t } from "../texts.js";
import { coverOf } from "./parts.js";
import { page } from "./types.js";

/** @import { Child } from "../dom.js" */
/** @import { Options, Plan, Variant } from "./types.js" */

const DAY = 24 * 60;
const LIVE_CLOCKS = [0, 5, 10, 15, 20, 30, 45, 60];
const SLOW_CLOCKS = [0, 1, 2, 3, 7, 14].map((days) => days * DAY);
const UNPROCESSABLE = 422;

/** The games that seat this many, by id. @param {number} size */
function gamesFor(size) {
  return Object.entries(page.games).filter(([, game]) => game.players.includes(size));
}

/** @param {number} size */
export function gentlestGame(size) {
  return gamesFor(size).sort(([, a], [, b]) => a.effort - b.effort)[0]?.[0] ?? "";
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [help]
 */
export function setting(label, control, help) {
  const words = el("span", {}, label, Boolean(help) && el("small", {}, help));
  return el("label", { class: "setting" }, words, control);
}

/**
 * @param {string} name
 * @param {boolean} checked
 * @param {(on: boolean) => unknown} choose
 */
export function toggle(name, checked, choose) {
  const box = el("input", { type: "checkbox", role: "switch", name, checked });
  box.addEventListener("change", () => choose(box.checked));
  return box;
}

/**
 * @template T
 * @param {string} name
 * @param {[T, Child][]} choices
 * @param {T} chosen
 * @param {(value: T) => unknown} choose
 */
export function menu(name, choices, chosen, choose) {
  const options = choices.map(([value, label]) =>
    el("option", { value: String(value), selected: value === chosen }, label),
  );
  const select = el("select", { class: "picker", name }, options);
  select.addEventListener("change", () => choose((choices[select.selectedIndex] ?? [chosen])[0]));
  return select;
}

/** A game words its own refusals, and this page has no game's texts. @param {unknown} error */
export function aboutThePlan(error) {
  const unworded = error instanceof Refusal && !hasText(`refused_${error.code}`);
  throw unworded && error.status === UNPROCESSABLE ? new Refusal("bad_seats") : error;
}

export class PlanFields {
  /**
   * @param {Plan} plan
   * @param {number} [begun] How many rounds can no longer change.
   */
  constructor({ name, table_size, games, options, slow, round_minutes }, begun = 0) {
    /** @type {Plan} */
    this.plan = { name, table_size, games: [...games], options: [...options], slow, round_minutes };
    this.begun = begun;
    const title = el("input", { name: "title", value: name, maxlength: page.longestTitle });
    title.addEventListener("input", () => (this.plan.name = title.value));
    this.rounds = el("ol", { class: "planned-rounds" });
    this.clock = el("div");
    const sizes = [...new Set(Object.values(page.games).flatMap((game) => game.players))].sort();
    const size = menu(
      "size",
      sizes.map((n) => [n, n]),
      table_size,
      (n) => this.resize(n),
    );
    const add = { class: "btn plain", type: "button", "data-action": "add-round" };
    this.add = el(
      "button",
      { ...add, onclick: () => this.addRound() },
      icon("plus"),
      t("tour_add_round"),
    );
    const overDays = toggle("slow", slow, (on) => {
      Object.assign(this.plan, { slow: on, round_minutes: 0 });
      this.drawClock();
    });
    this.element = el(
      "div",
      { class: "plan" },
      el("label", { class: "name-box" }, t("tour_name"), title),
      setting(t("tour_table_size"), size, t("tour_table_size_help")),
      this.rounds,
      this.add,
      this.clock,
      setting(t("tour_slow"), overDays, t("tour_slow_help")),
    );
    this.drawRounds();
    this.drawClock();
  }

  /** @param {number} size */
  resize(size) {
    const { plan } = this;
    plan.table_size = size;
    plan.games.forEach((id, at) => {
      if (at < this.begun || page.games[id]?.players.includes(size)) return;
      plan.games[at] = gentlestGame(size);
      plan.options[at] = {};
    });
    this.drawRounds();
  }

  addRound() {
    const { games, options, table_size } = this.plan;
    const last = games[games.length - 1] ?? "";
    const fits = page.games[last]?.players.includes(table_size);
    games.push(fits ? last : gentlestGame(table_size));
    options.push(fits ? { ...options[options.length - 1] } : {});
    this.drawRounds();
  }

  /** @param {number} at */
  removeRound(at) {
    this.plan.games.splice(at, 1);
    this.plan.options.splice(at, 1);
    this.drawRounds();
    this.add.focus();
  }

  /**
   * The rounds that follow, and were the same as this one, stay the same as it.
   * @param {number} at
   * @param {string} game
   * @param {Options} chosen
   */
  change(at, game, chosen) {
    const { games, options } = this.plan;
    const looks = (/** @type {number} */ round) => JSON.stringify([games[round], options[round]]);
    const was = looks(at);
    for (let round = at; round < games.length && looks(round) === was; round++) {
      games[round] = game;
      options[round] = chosen;
    }
    this.drawRounds();
  }

  drawRounds() {
    const focused = document.activeElement?.getAttribute("name");
    const open = [...this.rounds.children].map((row) => row.querySelector("details")?.open);
    fill(
      this.rounds,
      this.plan.games.map((id, at) => this.round(id, at, open[at])),
    );
    this.add.hidden = this.plan.games.length >= page.mostRounds;
    const control = focused && this.rounds.querySelector(`[name="${focused}"]`);
    if (control instanceof HTMLElement) control.focus();
  }

  /**
   * @param {string} id
   * @param {number} at
   * @param {boolean} [open]
   */
  round(id, at, open) {
    const title = t("tour_round", { round: at + 1 });
    const game = page.games[id];
    if (at < this.begun || !game)
      return el("li", {}, coverOf(id), el("label", {}, title, el("b", {}, game?.name ?? id)));
    /** @type {[string, string][]} */
    const choices = gamesFor(this.plan.table_size).map(([each, { name }]) => [each, name]);
    const chooser = menu(`game-${at}`, choices, id, (other) => this.change(at, other, {}));
    const remove = {
      type: "button",
      "data-action": "remove-round",
      "aria-label": t("tour_remove_round", { round: at + 1 }),
    };
    return el(
      "li",
      {},
      coverOf(id),
      el("label", {}, `${title} · ${t("tour_about_minutes", { n: game.minutes })}`, chooser),
      this.plan.games.length > 1 &&
        el("button", { ...remove, onclick: () => this.removeRound(at) }, icon("close")),
      game.options.length > 0 &&
        el(
          "details",
          { open },
          el("summary", {}, t("tour_variants")),
          game.options.map((variant) => this.variant(id, at, variant)),
        ),
    );
  }

  /**
   * @param {string} id
   * @param {number} at
   * @param {Variant} variant
   */
  variant(id, at, { name, label, help, labels, choices, default: usual }) {
    const chosen = this.plan.options[at] ?? {};
    const value = chosen[name] ?? usual;
    const choose = (/** @type {boolean | number} */ to) =>
      this.change(at, id, { ...chosen, [name]: to });
    const control =
      typeof value === "boolean"
        ? toggle(`${name}-${at}`, value, choose)
        : menu(
            `${name}-${at}`,
            choices.map((each, n) => [each, labels[n]]),
            value,
            choose,
          );
    return setting(label, control, help);
  }

  drawClock() {
    const { plan } = this;
    const words = (/** @type {number} */ n) =>
      !n
        ? t("tour_no_clock")
        : n % DAY
          ? t("tour_minutes", { n })
          : t("round_days", { n: n / DAY });
    const offered = new Set([...(plan.slow ? SLOW_CLOCKS : LIVE_CLOCKS), plan.round_minutes]);
    /** @type {[number, string][]} */
    const choices = [...offered].map((minutes) => [minutes, words(minutes)]);
    const clock = menu("clock", choices, plan.round_minutes, (n) => (plan.round_minutes = n));
    fill(this.clock, setting(t("tour_clock"), clock, t("tour_clock_help")));
  }
}
