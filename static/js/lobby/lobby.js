// A table before its match starts. Changes go out over the REST API and come back in the view.

import { explain, introduce, request, startWithBots } from "../api.js";
import { config } from "../config.js";
import { arrange, el, fill } from "../dom.js";
import { HouseRules } from "../evening/house.js";
import { namesOf } from "../names.js";
import { t } from "../texts.js";
import { Children } from "./children.js";
import { invitePanel } from "./invite.js";
import { isHost, seatItem } from "./seats.js";
import { Settings } from "./settings.js";
import { bar, rulesPanel } from "./surroundings.js";

/** @typedef {Pick<import("../table/types.js").View, "seat" | "table">} LobbyView */

const TABLE = `/tables/${config.code}`;

export class Lobby {
  /**
   * @param {HTMLElement} root
   * @param {{reconnect: () => void}} socket
   */
  constructor(root, { reconnect }) {
    this.reconnect = reconnect;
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
    this.sitButton = el("button", { class: "btn gold", "data-action": "sit" });
    this.sitForm = el("form", { class: "lobby-sit" }, this.nameField, this.sitButton);
    this.sitForm.addEventListener("submit", (event) => {
      event.preventDefault();
      this.press(this.sitButton, () => this.sit());
    });
    this.startButton = this.button("gold", "start", () => this.start());
    this.startAsWeAre = this.button("plain", "start-as-we-are", () => this.startWithoutBots());
    this.leaveButton = this.button("plain", "leave", () => this.remove(this.view.seat));
    this.buttons = el("div", { class: "lobby-buttons" });
    /** The host's way out, far from the button that starts. */
    this.exit = el("div", { class: "lobby-buttons" });
    this.seats = el("ul", { class: "lobby-seats", "aria-label": t("lobby_players") });
    this.settings = new Settings((change) =>
      this.attempt(() => request("PATCH", TABLE, change), this.settings.problem),
    );
    this.house = new HouseRules((method, path, body) =>
      this.attempt(() => request(method, `${TABLE}${path}`, body)),
    );
    this.children = new Children(this);
    this.housePanel = el(
      "details",
      { class: "lobby-panel lobby-house" },
      el("summary", {}, t("evening_house")),
      this.house.element,
    );

    const next = [this.status, this.sitForm, this.buttons, this.problem];
    fill(
      root,
      el(
        "div",
        { class: "lobby" },
        bar(),
        el(
          "main",
          { class: "lobby-body" },
          el("section", { class: "lobby-panel lobby-next" }, next),
          this.seats,
          invitePanel(),
          this.children.element,
          this.settings.element,
          this.housePanel,
          rulesPanel(),
          this.exit,
        ),
      ),
    );
  }

  /** @param {LobbyView} view */
  show(view) {
    this.view = view;
    const focused = document.activeElement;
    this.showNextStep();
    this.showSeats();
    this.children.show(view);
    this.settings.show(view);
    this.house.show(view);
    this.housePanel.hidden = this.house.element.hidden;
    // A button that did its job may be gone, and the keyboard must not fall back to the top.
    if (focused?.closest("[hidden]") || focused?.isConnected === false) {
      this.status.focus({ preventScroll: true });
    }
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
    if (hosting) key = emptySeats ? "lobby_seats_free" : "lobby_all_here";
    else if (!host && emptySeats) key = "lobby_seats_free";
    else if (seat === null && table.house.locked) key = "lobby_locked";
    else if (seat === null) key = emptySeats ? "lobby_invited" : "lobby_full";
    const status = t(key, { n: emptySeats, name: namesOf(table.seats)[table.host ?? -1] });
    if (this.status.textContent !== status) this.status.textContent = status;

    this.sitForm.hidden = seat !== null || !emptySeats || table.house.locked;
    this.nameField.hidden = Boolean(config.me);
    this.sitButton.textContent = config.me ? t("lobby_sit_as", config.me) : t("lobby_sit");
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
    // A host who has nobody to leave the table to just closes the page.
    arrange(this.exit, hosting && others ? [this.leaveButton] : []);
    if (!hosting && seat !== null) buttons.push(this.leaveButton);
    arrange(this.buttons, buttons);
  }

  /** Redraws only the seats that changed, so that a newcomer alone pops in. */
  showSeats() {
    const { seat: mine, table } = this.view;
    const host = {
      addBot: () =>
        this.attempt(() => request("POST", `${TABLE}/seats`, { bot: this.settings.level.value })),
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
    if (stranger) await introduce(this.name.value);
    try {
      await request("POST", `${TABLE}/seats`, {});
    } finally {
      // The socket was opened without the cookie, and does not know who this is.
      if (stranger) this.reconnect();
    }
  }

  start() {
    return startWithBots(config.code, this.settings.level.value);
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
      for (const line of [this.problem, this.settings.problem]) line.replaceChildren();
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
