// All that goes on around a match: talk, pauses, hints, stand-ins and what to play next.

import { explain, request } from "../api.js";
import { icon } from "../art.js";
import { config } from "../config.js";
import { el, fill, set } from "../dom.js";
import { t } from "../texts.js";
import { Awake } from "./awake.js";
import { Clock } from "./clock.js";
import { Countdown } from "./countdown.js";
import { Hint } from "./hint.js";
import { menuItems } from "./menu.js";
import { TableSettings } from "./house.js";
import { WhatNext } from "./next.js";
import { Notice } from "./notice.js";
import { loadCompany } from "./parts.js";
import { onBigScreen, turnPages } from "./screen.js";
import { Talk } from "./talk.js";

/** @import { Table } from "../table/table.js" */
/** @import { Change, View } from "../table/types.js" */

export { onBigScreen };

export class Evening {
  /**
   * @param {Table} table
   * @param {(frame: object) => boolean} send Gives false if there was no connection.
   * @param {(text: string) => void} say
   */
  constructor(table, send, say) {
    this.table = table;
    this.send = send;
    /** @type {View | null} */
    this.view = null;
    /** @type {boolean | null} Whether I was the host in the last view. */
    this.hosting = null;
    /** @type {import("../tournament/table.js").RoundTable | null} At a tournament's table. */
    this.round = null;
    this.talk = new Talk(table, send, say);
    this.hint = new Hint(table, send);
    this.countdown = new Countdown(table);
    this.clock = new Clock();
    this.awake = new Awake();
    this.notice = new Notice(table, send);
    this.whatNext = new WhatNext(this);
    this.house = new TableSettings((method, path, body) => this.ask(method, path, body));
    this.count = el("span");
    this.spectators = el("span", { class: "spectators", role: "img" }, icon("eye"), this.count);
    table.root
      .querySelector(".bar h1")
      ?.after(this.clock.element, this.spectators, this.hint.button);
    set(document.body, "data-screen", onBigScreen);
    if (onBigScreen) turnPages(table.root);
  }

  /** @param {import("../tournament/table.js").RoundTable} round */
  join(round) {
    this.round = this.notice.round = round;
  }

  /**
   * @param {View} view
   * @param {Change} change
   */
  show(view, change) {
    this.followHost(view);
    this.view = view;
    this.talk.show(view, change);
    this.round?.show(view, change);
    const { status, paused, house } = view.table;
    this.awake.keep(onBigScreen || (status === "playing" && paused === null && !house.slow));
    if (view.table.status === "lobby") return this.table.sheets.close();
    for (const part of [this.hint, this.countdown, this.clock]) part.show(view, change);
    for (const part of [this.notice, this.whatNext, this.house]) part.show(view);
    const n = view.table.spectators;
    set(this.spectators, "hidden", !n);
    set(this.spectators, "aria-label", t("spectators", { n }));
    if (this.count.textContent !== String(n)) fill(this.count, n);
  }

  /** Tells whoever has just been made host. @param {View} view */
  followHost({ table }) {
    const [was, host] = [this.hosting, table.seats[table.host ?? -1]?.player];
    this.hosting = !onBigScreen && Boolean(host) && host === config.me?.id;
    if (!this.hosting) document.querySelector(".host-news")?.remove();
    else if (was === false) loadCompany().then(({ announceHost }) => announceHost());
  }

  /** Gives up my seat, and goes home. */
  async leave() {
    const seat = this.view?.table.seats.findIndex((who) => who?.player === config.me?.id) ?? -1;
    if (seat >= 0 && (await this.ask("DELETE", `/seats/${seat}`)))
      location.assign(`${config.base}/`);
  }

  drawn() {
    this.hint.draw();
  }

  menu() {
    return this.view ? [this.round?.menu(this.view), ...menuItems(this, this.view)] : [];
  }

  /** @param {View} view */
  next(view) {
    return this.round?.next() ?? this.whatNext.parts(view);
  }

  /**
   * A request to this table's part of the API. A refusal is said on the prompt's line.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  async ask(method, path, body) {
    try {
      await request(method, `/tables/${config.code}${path}`, body);
      return true;
    } catch (error) {
      this.table.sheets.close();
      this.table.line.aside(explain(error));
      return false;
    }
  }
}
