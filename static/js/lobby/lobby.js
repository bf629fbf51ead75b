// A table before its match starts. Changes go out over the REST API and come back in the view.

import { explain, introduce, request, startWithBots } from "../api.js";
import { config } from "../config.js";
import { arrange, el, fill } from "../dom.js";
import { TableSettings } from "../evening/house.js";
import { namesOf } from "../names.js";
import { withHouseRules } from "../site/house-rules.js";
import { FirstMonster } from "../site/monsters.js";
import { PrivacyChoice } from "../site/privacy.js";
import { notMe } from "../site/who.js";
import { t } from "../texts.js";
import { Children } from "./children.js";
import { HouseRules } from "./house-rules.js";
import { invitePanel } from "./invite.js";
import { Listing } from "./listing.js";
import { Monsters, takenColours } from "./monsters.js";
import { isHost, seatItem } from "./seats.js";
import { Settings } from "./settings.js";
import { bar, LessonOffer, RulesPanel } from "./surroundings.js";

/** @typedef {Pick<import("../table/types.js").View, "seat" | "table" | "removed">} LobbyView */

const TABLE = `/tables/${config.code}`;

export class Lobby {
  /**
   * @param {HTMLElement} root
   * @param {{reconnect: () => void, pause: () => void}} socket
   * @param {HTMLElement} talk The panel of the chat.
   */
  constructor(root, socket, talk) {
    this.socket = socket;
    // Nothing can be pressed before the first view is shown.
    this.view = /** @type {LobbyView} */ ({});
    /** Requests go one at a time, so that quick taps arrive in order. */
    this.queue = Promise.resolve();
    /** @type {{state: string, item: HTMLElement}[]} */
    this.drawnSeats = [];

    this.status = el("h2", { "aria-live": "polite", tabindex: -1 });
    this.problem = el("p", { class: "problem", role: "alert" });
    this.name = el("input", {
      name: "name",
      placeholder: t("lobby_name_example"),
      autocomplete: "nickname",
      autocapitalize: "words",
      enterkeyhint: "go",
    });
    this.nameField = el("label", { class: "name-box" }, t("lobby_your_name"), this.name);
    this.firstMonster = new FirstMonster(this.name);
    this.privacy = new PrivacyChoice();
    this.sitButton = el("button", { class: "btn gold", "data-action": "sit" });
    this.sitForm = el("form", { class: "lobby-sit" }, this.nameField, this.sitButton);
    this.sitForm.addEventListener("submit", (event) => {
      event.preventDefault();
      this.press(this.sitButton, () => this.sit());
    });
    this.startButton = this.button("gold", "start", () => this.start());
    this.startAsWeAre = this.button("plain", "start-as-we-are", () => this.startWithoutBots());
    this.leaveButton = this.button("plain", "leave", () => this.remove(this.view.seat));
    this.closeButton = this.button("plain", "close-table", () => this.close());
    this.closeButton.textContent = t("lobby_close");
    this.buttons = el("div", { class: "lobby-buttons" });
    /** The way out, far from the buttons that sit and start, so that no second tap finds it. */
    this.exit = el("div", { class: "lobby-buttons" });
    this.seats = el("ul", { class: "lobby-seats", "aria-label": t("lobby_players") });
    this.settings = new Settings((change) =>
      this.attempt(() => this.change(change), this.settings.problem),
    );
    this.house = new TableSettings((method, path, body) =>
      this.attempt(() => request(method, `${TABLE}${path}`, body)),
    );
    this.listing = new Listing(this);
    this.children = new Children(this);
    this.monsters = new Monsters(this);
    this.houseRules = new HouseRules(this);
    this.lessons = new LessonOffer();
    this.rules = new RulesPanel();
    this.housePanel = el(
      "details",
      { class: "lobby-panel lobby-house" },
      el("summary", {}, t("lobby_settings")),
      this.house.element,
    );

    /** The settings are folded away, and this one changes what a guest is agreeing to. */
    this.slowNote = el("p", { class: "lobby-slow" }, t("house_slow_help"));
    this.notMe = el("div");

    const signUp = [this.sitForm, this.privacy.element, this.firstMonster.element];
    const next = [this.status, this.slowNote, ...signUp, this.buttons, this.problem, this.notMe];
    this.next = el("section", { class: "lobby-panel lobby-next" }, next);
    this.invite = invitePanel();
    this.talk = talk;
    this.body = el("main", { class: "lobby-body" }, this.talk);
    root.prepend(el("div", { class: "lobby" }, bar(), this.body));
  }

  /** @param {LobbyView} view */
  show(view) {
    this.view = view;
    const focused = document.activeElement;
    this.showNextStep();
    this.showSeats();
    const { children, monsters, settings, houseRules, house, lessons, rules } = this;
    for (const part of [children, monsters, settings, houseRules, house, lessons, rules])
      part.show(view);
    this.listing.show(view);
    this.arrangePanels();
    this.housePanel.hidden = this.house.element.hidden;
    // A button that did its job may be gone, and the keyboard must not fall back to the top.
    if (focused?.closest("[hidden]") || focused?.isConnected === false) {
      this.status.focus({ preventScroll: true });
    }
  }

  /** A host has friends to invite first. A guest has only to wait, and may as well learn. */
  arrangePanels() {
    const { picks_colour: family } = config.game;
    const [monsters, lessons] = [this.monsters.element, this.lessons.element];
    const listing = this.listing.element;
    arrange(this.body, [
      this.next,
      this.seats,
      ...(family ? [monsters] : []),
      this.houseRules.list,
      ...(isHost(this.view) ? [this.invite, listing, lessons] : [listing, lessons, this.invite]),
      this.talk,
      ...(family ? [] : [monsters]),
      this.children.element,
      this.settings.element,
      this.houseRules.controls,
      this.housePanel,
      this.rules.element,
      this.exit,
    ]);
  }

  get emptySeats() {
    return this.view.table.seats.filter((occupant) => !occupant).length;
  }

  get takenSeats() {
    return this.view.table.seats.length - this.emptySeats;
  }

  showNextStep() {
    const { seat, table } = this.view;
    const { emptySeats, takenSeats } = this;
    const hosting = isHost(this.view);
    let key = "lobby_wait_for_host";
    const host = table.host === null ? null : table.seats[table.host];
    const names = namesOf(table.seats);
    const away = names.filter((_, each) => each !== seat && table.seats[each]?.present === false);
    if (hosting && emptySeats) key = "lobby_seats_free";
    else if (hosting) key = away.length ? "lobby_not_all_here" : "lobby_all_here";
    else if (this.view.removed) key = "you_were_removed";
    else if (!host && emptySeats) key = "lobby_seats_free";
    else if (seat === null && table.house.locked) key = "lobby_locked";
    else if (seat === null) key = emptySeats ? "lobby_invited" : "lobby_full";
    const status = t(key, { n: emptySeats || away.length, name: names[table.host ?? -1], away });
    if (this.status.textContent !== status) this.status.textContent = status;

    this.slowNote.hidden = !table.house.slow || hosting;
    this.sitForm.hidden = seat !== null || !emptySeats || table.house.locked;
    this.nameField.hidden = Boolean(config.me);
    this.firstMonster.element.hidden = this.sitForm.hidden || this.nameField.hidden;
    this.privacy.element.hidden = this.firstMonster.element.hidden;
    this.firstMonster.show(takenColours(table, null));
    this.sitButton.textContent = config.me ? t("lobby_sit_as", config.me) : t("lobby_sit");
    // A host has just opened the table, and knows who they are.
    this.notMe.hidden = !config.me || hosting;
    if (config.me && !this.notMe.firstChild) fill(this.notMe, notMe());
    this.startButton.textContent = t(emptySeats ? "lobby_start_with_bots" : "lobby_start", {
      n: emptySeats,
    });
    this.startAsWeAre.textContent = t("lobby_start_as_we_are", { n: takenSeats });
    this.leaveButton.textContent = t("lobby_leave");

    const buttons = [];
    if (hosting) buttons.push(this.startButton);
    if (hosting && emptySeats && config.game.players.includes(takenSeats)) {
      buttons.push(this.startAsWeAre);
    }
    const others = table.seats.some((it, each) => each !== seat && it?.player && !it.guardian);
    const exit = hosting && !others ? this.closeButton : this.leaveButton;
    arrange(this.exit, seat === null ? [] : [exit]);
    arrange(this.buttons, buttons);
  }

  /** Redraws only the seats that changed, so that a newcomer alone pops in. */
  showSeats() {
    const { seat: mine, table } = this.view;
    const host = {
      addBot: () =>
        this.attempt(async () =>
          request("POST", `${TABLE}/seats`, { bot: await this.settings.botLevel() }),
        ),
      remove: (/** @type {number} */ seat) => this.attempt(() => this.remove(seat)),
      swap: (/** @type {number} */ seat) => this.attempt(() => this.swapWithPrevious(seat)),
    };
    const names = namesOf(table.seats);
    this.drawnSeats = table.seats.map((occupant, seat) => {
      const state = JSON.stringify([occupant, names[seat], mine, table.host, table.teams?.[seat]]);
      const drawn = this.drawnSeats[seat];
      return drawn?.state === state ? drawn : { state, item: seatItem(this.view, seat, host) };
    });
    const items = this.drawnSeats.map(({ item }) => item);
    arrange(this.seats, items);
  }

  async sit() {
    const stranger = !config.me;
    try {
      if (stranger) await introduce(this.name.value, this.firstMonster.chosen, this.privacy.chosen);
      await request("POST", `${TABLE}/seats`, {});
    } finally {
      // The socket was opened without the cookie, and does not know who this is.
      if (stranger && config.me) this.socket.reconnect();
    }
  }

  /** @param {import("./settings.js").Change} change */
  change(change) {
    const { game } = change;
    if (!game) return request("PATCH", TABLE, change);
    return withHouseRules(game, (options) => request("PATCH", TABLE, { game, options }));
  }

  async start() {
    return startWithBots(config.code, await this.settings.botLevel());
  }

  async close() {
    // The server hangs up, at which the page would load again and find no table.
    this.socket.pause();
    try {
      await request("DELETE", TABLE);
    } catch (error) {
      this.socket.reconnect();
      throw error;
    }
    location.replace(`${config.base}/`);
  }

  startWithoutBots() {
    return request("POST", `${TABLE}/start`, { shrink: true });
  }

  /** @param {number} seat */
  swapWithPrevious(seat) {
    const order = this.view.table.seats.map((_, each) => each);
    order.splice(seat - 1, 2, seat, seat - 1);
    return request("PATCH", TABLE, { order });
  }

  /** @param {number | null} seat */
  remove(seat) {
    return request("DELETE", `${TABLE}/seats/${seat}`);
  }

  /**
   * @param {string} look
   * @param {string} action
   * @param {() => Promise<unknown>} task
   */
  button(look, action, task) {
    const button = el("button", { class: `btn ${look}`, "data-action": action });
    button.addEventListener("click", () => this.press(button, task));
    return button;
  }

  /**
   * Ignores further presses until the task is done. `disabled` would drop the keyboard's focus.
   * @param {HTMLButtonElement} button
   * @param {() => Promise<unknown>} task
   */
  async press(button, task) {
    if (button.hasAttribute("aria-disabled")) return;
    button.setAttribute("aria-disabled", "true");
    await this.attempt(task);
    button.removeAttribute("aria-disabled");
  }

  /**
   * @param {() => Promise<unknown>} task
   * @param {HTMLElement} problem Where to say why it was refused.
   */
  attempt(task, problem = this.problem) {
    this.queue = this.queue.then(async () => {
      for (const line of this.body.querySelectorAll(".problem")) line.replaceChildren();
      try {
        await task();
      } catch (error) {
        problem.textContent = explain(error);
        problem.scrollIntoView({ block: "nearest" });
        // Puts back a switch that the server would not move.
        this.show(this.view);
      }
    });
    return this.queue;
  }
}
