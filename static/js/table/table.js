// The table: it draws whatever view it is given, knows no rules, and reports what the taps spell.

import { config } from "../config.js";
import { el, fill, set } from "../dom.js";
import { afterFrame } from "../tasks.js";
import { hasText, t } from "../texts.js";
import { Alerts } from "./alerts.js";
import { Answer } from "./answer.js";
import { bar, wantsSecondTap } from "./bar.js";
import { Buttons } from "./buttons.js";
import { Choice } from "./choice.js";
import { EarlyPick } from "./early.js";
import { Help } from "./help.js";
import { Keyboard } from "./keyboard.js";
import { Later } from "./later.js";
import { Log, shout } from "./log.js";
import { deal, prepareMotion, wiggle } from "./motion.js";
import { Pieces } from "./pieces.js";
import { PromptLine, verdict } from "./prompt.js";
import { Reports } from "./reports.js";
import { buildScene } from "./scene.js";
import { resultParts } from "./score.js";
import { fitRivalNames } from "./seats.js";
import { Sheets } from "./sheet.js";
import { Stage } from "./stage.js";
import { Tray } from "./tray.js";
import { warmUp } from "./warm-up.js";
import { writeForm } from "./write.js";

/** @import { Child } from "../dom.js" */
/** @import { Change, Layout, Option, Result, View } from "./types.js" */

/**
 * @typedef {object} Actions
 * @property {(prompt: string, option: string, text?: string[]) => void} move
 * @property {(prompt: string) => void} back
 * @property {(view: View) => Child[]} [next] What to offer once the match is over.
 * @property {() => void} [drawn] Called after each drawing of the table.
 * @property {(target: Element) => void} [unusable] Something was tapped that cannot be used now.
 * @property {(openRules: () => void) => void} [rules] Takes the place of opening the rules.
 * @property {() => Child[]} [menu] Further items for the menu.
 */

/** Time to see the last move before the result covers it. */
const RESULT_DELAY_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 1400;

/** How long a move may take to arrive before the line says so. */
const LATE_MS = 800;
/** Each glow that pulses is a layer of its own. More than this many glow steadily. */
const MOST_THAT_BREATHE = 12;
/** A result with more players and lines than this takes two columns, where there is room. */
const MOST_ROWS_IN_A_COLUMN = 7;

export class Table {
  /**
   * @param {HTMLElement} root
   * @param {Actions} actions
   */
  constructor(root, actions) {
    this.root = root;
    this.actions = actions;
    this.sheets = new Sheets(root);
    this.reports = new Reports(this.sheets);
    this.log = new Log();
    this.help = new Help(root, () => this.scene?.stage);
    this.alerts = new Alerts();
    this.line = new PromptLine();
    this.buttons = new Buttons({
      press: (option) => (option.taps.length ? this.choose(option) : this.settle(option)),
      cancel: () => this.cancel(),
      back: () => this.submit((prompt) => actions.back(prompt)),
    });
    this.main = el("main", { class: "stage" });
    this.keyboard = new Keyboard(this.main, this.line.element);
    this.later = new Later();
    this.layer = el("div", { class: "layer", "aria-hidden": "true" });
    /** @type {{key: string, stage: Stage, pieces: Pieces, tray: Tray} | null} */
    this.scene = null;
    /** @type {Choice | null} */
    this.choice = null;
    /** @type {string | null} The prompt whose answer is on its way. */
    this.answered = null;
    this.answer = new Answer();
    this.early = new EarlyPick();
    /** @type {Result | null} */
    this.announced = null;
    root.classList.add("match");
    root.dataset.game = config.game.id;
    const top = bar(this.sheets, {
      redraw: () => this.draw(),
      view: () => this.scene?.stage.view,
      menu: actions.menu,
      rules: actions.rules,
    });
    root.append(
      top,
      this.main,
      this.log.element,
      this.log.announcer,
      this.layer,
      this.help.element,
    );
    this.main.addEventListener("click", (event) => this.click(event.target));
    addEventListener("resize", () => {
      fitRivalNames(this.main, true);
      // A turned phone moves the seats from under their shouts.
      for (const each of this.layer.querySelectorAll(".shout")) each.remove();
    });
    document.fonts.addEventListener("loadingdone", () => fitRivalNames(this.main, true));
  }

  /**
   * @param {View} view
   * @param {Change} change
   */
  show(view, change) {
    this.later.finish();
    const key = JSON.stringify([view.seat, view.table.match]);
    const before = this.scene;
    const relaid = change.ops.some((op) => op.path === "/layout");
    if (view.layout && (relaid || this.scene?.key !== key)) this.build(view, view.layout, key);
    if (view.table.status === "halted") return this.openHalted(view);
    this.sheets.close("halted");
    if (!this.scene) return;
    const { stage } = this.scene;
    const isNew = this.scene !== before;
    const startMotion = change.whole ? null : prepareMotion(stage, this.layer, change);
    const news = change.whole ? [] : change.events;
    stage.view = view;
    const said = change.events.filter((event) => event.type === "log" || event.type === "shout");
    this.log.add(
      stage,
      said.map((event) => event.text),
      change.whole,
    );
    this.later.add(...this.measurings, () =>
      change.whole && isNew ? deal(stage, this.layer) : startMotion?.(),
    );
    afterFrame(() => this.flash(stage, news));
    this.follow(view, change);
    this.update();
    if (change.whole) this.later.finish();
    this.alerts.notice(view, news);
    this.reports.follow(stage, change);
    if (!view.result) this.sheets.close("result");
    else if (!this.announced)
      setTimeout(() => this.openResult(), change.whole ? 0 : RESULT_DELAY_MS);
    this.announced = view.result;
  }

  /** Takes every card, and every word about one, out of the page. */
  clear() {
    this.later.finish();
    this.scene = this.choice = null;
    this.early.forget();
    this.answer.forget();
    this.sheets.close();
    this.help.hide();
    this.log.latest = "";
    for (const part of [this.main, this.layer, this.log.lines, this.log.announcer]) fill(part);
  }

  /** The server turned a frame down. @param {string} code */
  refused(code) {
    // A move sent twice is no fault of the player's.
    if (code !== "stale_prompt") this.line.aside(t(hasText(code) ? code : "try_again"));
    this.answered = null;
    this.answer.forget();
    this.cancel();
  }

  /**
   * @param {View} view
   * @param {Layout} layout
   * @param {string} key
   */
  build(view, layout, key) {
    const stage = new Stage(view);
    const { head, centre, me, hand } = buildScene(stage, layout);
    const tray = new Tray(stage, () => this.draw());
    stage.drawers.push(() => tray.draw());
    set(this.root, "data-seating", layout.seating);
    set(this.root, "data-players", layout.seats.length);
    set(this.root, "data-seat", view.seat);
    set(this.root, "data-hand", Boolean(hand));
    const arrangement = getComputedStyle(this.root).getPropertyValue("--arrangement").trim();
    set(this.root, "data-arrangement", arrangement || null);
    const near = el("div", { class: "near" }, me, this.buttons.element);
    fill(this.main, el("div", { class: "felt" }), head, tray.element, centre, near, hand);
    if (arrangement) near.append(this.line.element);
    else near.after(this.line.element);
    this.scene = { key, stage, pieces: new Pieces(stage), tray };
    this.announced = null;
    warmUp();
  }

  /**
   * Keeps the choice in step with the prompt.
   * @param {View} view
   * @param {Change} change
   */
  follow(view, change) {
    const { prompt } = view;
    const picked = this.early.follow(view, change);
    this.answer.follow(view);
    if (prompt?.id === this.choice?.prompt.id) return;
    this.choice = prompt && new Choice(prompt);
    this.sheets.close("write-sheet");
    const waited = this.answer.takeCall() ?? picked;
    if (waited) this.tap(waited);
  }

  /** The choice that can be worked on now. */
  get open() {
    return this.choice?.prompt.id === this.answered ? null : this.choice;
  }

  draw() {
    this.update();
    for (const measure of this.measurings) measure();
  }

  /** A browser handles a tap and paints the next frame in one task, so the drawing comes after. */
  drawAfterTap() {
    set(this.root, "aria-busy", "true");
    afterFrame(() => {
      if (!this.root.hasAttribute("aria-busy")) return;
      this.later.add(...this.measurings);
      this.update();
    });
  }

  /** Brings the elements up to date. Nothing here may wait for a layout: see `measurings`. */
  update() {
    set(this.root, "aria-busy", null);
    if (!this.scene) return;
    const { stage, pieces, tray } = this.scene;
    this.keyboard.noteFocus();
    stage.lit = this.open?.lit ?? new Map();
    stage.selected = [
      this.answer.claim?.taps ?? this.choice?.taps ?? [],
      this.early.card ?? [],
    ].flat();
    set(this.root, "data-prompt", this.open?.prompt.id);
    set(this.root, "data-asking", this.open?.prompt.say.key);
    set(this.root, "data-choosing", stage.lit.size > 0);
    set(this.root, "data-due-next", Boolean(this.early.window));
    set(this.root, "data-still", stage.lit.size > MOST_THAT_BREATHE);
    tray.choose();
    stage.draw();
    pieces.draw();
    const { status } = this.answer;
    this.line.draw(stage, this.open, this.early, this.log.latest, status ? t(status) : "");
    const again = el(
      "button",
      { class: "btn gold", onclick: () => this.openResult() },
      t("see_result"),
    );
    this.buttons.draw(stage, this.open, stage.view.result ? again : tray.opener);
    this.actions.drawn?.();
  }

  /** The rest of a drawing, which depends on how large things turned out. Each may cost a layout. */
  get measurings() {
    return [
      () => fitRivalNames(this.main),
      () => this.buttons.place(),
      ...(this.scene?.stage.fitters ?? []),
      () => {
        this.log.keepUp();
        this.keyboard.restoreFocus();
      },
    ];
  }

  /**
   * @param {Stage} stage
   * @param {Change["events"]} events
   */
  flash(stage, events) {
    if (stage !== this.scene?.stage) return;
    for (const { type, text } of events)
      if (type === "shout") shout(stage, this.layer, stage.say(text), text.seat);
  }

  openResult() {
    const stage = this.scene?.stage;
    const result = stage?.view.result;
    if (!stage || !result) return;

    const title = verdict(stage, result.winners);
    const sheet = this.sheets.open(
      "result",
      title,
      resultParts(stage, result),
      this.whatNext(stage.view),
    );
    set(
      sheet,
      "data-long",
      result.sheet.length > 0 && result.sheet.length + result.ranks.length > MOST_ROWS_IN_A_COLUMN,
    );
    this.sheets.fit();
  }

  /** @param {View} view */
  openHalted(view) {
    this.scene = null;
    fill(this.main);
    const why = el("p", {}, t("table_halted_help"));
    this.sheets.open("halted", t("table_halted"), why, this.whatNext(view));
  }

  /** @param {View} view */
  whatNext(view) {
    // In a tab of its own, so that the seat is still there for a rematch.
    const replay = { href: `${config.base}/matches/${view.table.match}`, target: "_blank" };
    return el(
      "footer",
      {},
      this.actions.next?.(view),
      view.result && el("a", { class: "btn plain", ...replay }, t("watch_replay")),
      // An entrant who wandered off would miss the next round.
      !view.table.tournament &&
        el("a", { class: "btn plain", href: `${config.base}/` }, t("all_games")),
    );
  }

  /** @param {EventTarget | null} target */
  click(target) {
    const element =
      target instanceof Element ? target.closest("[data-tap], [data-browse], .piece") : null;
    if (!(target instanceof Element) || !this.scene) return;
    if (!(element instanceof HTMLElement)) return this.actions.unusable?.(target);
    const { tap, browse } = element.dataset;
    // A badge on a card is part of the card.
    const id = tap ?? element.closest("[data-tap]")?.getAttribute("data-tap");
    if (browse) this.scene.tray.browse(browse);
    else if (id && this.tap(id)) return;
    else if (id && this.early.window && element.closest(".hand")) this.early.toggle(id);
    else if (this.choice && !this.open) this.tapWhileSending(element);
    else if (this.actions.unusable) this.actions.unusable(target);
    else if (!element.closest(".hand")) this.help.explain(element);
    else {
      wiggle(element);
      this.line.aside(t(this.open ? "not_that_card" : "not_your_turn"));
    }
    this.draw();
  }

  /** A call such as "last card!" follows the move too closely to wait for it. @param {Element} element */
  tapWhileSending(element) {
    this.answer.call = element.closest(".unlit")?.getAttribute("data-id") ?? this.answer.call;
    this.line.aside(t("on_its_way"));
  }

  /** @param {string} id */
  tap(id) {
    const outcome = this.open?.tap(id) ?? false;
    if (outcome) this.early.forget();
    if (typeof outcome === "object") this.settle(outcome);
    else if (outcome) this.drawAfterTap();
    return Boolean(outcome);
  }

  /** Chooses an option, or waits for a second tap if the player wants one. @param {Option} option */
  settle(option) {
    const { open } = this;
    const hasForm = open?.prompt.text?.option === option.id;
    if (!open || open.armed === option || hasForm || !wantsSecondTap()) return this.choose(option);
    open.armed = option;
    this.drawAfterTap();
  }

  /** @param {Option} option */
  choose(option) {
    const typed = this.open?.prompt.text;
    if (this.open && this.scene) this.answer.give(this.open.prompt, option, this.scene.stage.view);
    const send = (/** @type {string[]=} */ text) =>
      this.submit((prompt) => this.actions.move(prompt, option.id, text));
    if (typed?.option !== option.id) return send(undefined);
    const title = this.scene?.stage.say({ ...option.args, key: option.label }) ?? "";
    this.sheets.open("write-sheet", title, writeForm(typed.fields, send));
  }

  /** Sends one answer to the open prompt, however often it is tapped. @param {(prompt: string) => void} send */
  submit(send) {
    if (!this.open) return;
    this.answered = this.open.prompt.id;
    send(this.answered);
    this.keyboard.letGo();
    this.drawAfterTap();
    const { choice } = this;
    setTimeout(() => {
      if (this.choice !== choice || this.open) return;
      this.answer.late = this.answered;
      this.draw();
    }, LATE_MS);
  }

  cancel() {
    this.choice?.clear();
    this.draw();
  }
}
