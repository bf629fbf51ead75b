// The page's part in a match over days: catching up, leaving cleanly, alerts and reminders.

import { request } from "../api.js";
import { config } from "../config.js";
import { el } from "../dom.js";
import { button } from "../evening/parts.js";
import { t } from "../texts.js";
import { AlertOffer, Push } from "./alerts.js";
import { awaySheet } from "./away.js";
import { UnseenEnding } from "./ending.js";
import { playOut } from "./playback.js";
import { Tell } from "./tell.js";

/** @import { Absence } from "../absence.js" */
/** @import { View } from "../table/types.js" */

/** The server hears this often, at most, that the table has been seen. */
const LOOK_NOTED_MS = 1000;
// The script is served from static/VERSION/js/slow/.
const STATIC = new URL("../../", import.meta.url).href;

/** @param {Absence} absence */
export async function start(absence) {
  const style = el("link", { rel: "stylesheet", href: `${STATIC}css/table/slow.css` });
  const styled = new Promise((done) => (style.onload = style.onerror = done));
  document.head.append(style);
  const texts = await fetch(`${STATIC}texts/${config.language}/slow.json`);
  Object.assign(config.texts, await texts.json());
  await styled;
  return new Slow(absence);
}

export class Slow {
  /** @param {Absence} absence */
  constructor(absence) {
    this.absence = absence;
    this.table = absence.page.table;
    this.device = absence.page.device();
    this.push = new Push();
    this.offer = new AlertOffer(this.table, this.push, () => this.openSheet());
    this.tell = new Tell(this.table);
    this.ending = new UnseenEnding();
    /** Whether the sockets were closed because nobody is looking. */
    this.resting = false;
    this.noting = 0;
    document.addEventListener("visibilitychange", () => this.followEyes());
    if (this.view) this.follow(this.view);
  }

  get view() {
    return this.device.holder?.view;
  }

  /** Call it with each live view, shown or held. @param {View} view */
  follow(view) {
    const isShown = view.table.house.slow && !this.absence.catching;
    this.tell.show(isShown ? view : null);
    this.offer.show(isShown ? view : null);
    if (view.table.house.slow) this.ending.follow(view);
    if (isShown && view.table.match) this.noteLookSoon();
    // Once the frame that brought this view has been dealt with.
    if (document.hidden) queueMicrotask(() => this.followEyes());
  }

  /**
   * @param {View} view
   * @param {AbortController} catching
   * @param {() => void} begun
   */
  async catchUp(view, catching, begun) {
    const path = this.path("missed", view);
    const missed = await request("GET", path).catch(() => null);
    if (!missed?.view || catching.signal.aborted) return;
    begun();
    await playOut(this.absence.page, this.view ?? view, missed, catching);
    if (!document.hidden) request("DELETE", path).catch(() => {});
  }

  menu() {
    const { view } = this;
    const isSlow = view?.table.house.slow && view.table.status === "playing" && view.seat !== null;
    return isSlow && button("away", t("away_menu"), () => this.openSheet());
  }

  openSheet() {
    if (this.view) awaySheet(this.table, this.path("absence", this.view), this.push);
  }

  /** A page in a pocket must not count as someone at the table: windows would run out on them. */
  followEyes() {
    const { seats, owner } = this.device;
    if (!document.hidden) {
      if (this.resting) for (const { connection } of seats) connection.reconnect();
      this.resting = false;
      return;
    }
    const isSending = seats.some(
      ({ view, connection }) => view?.prompt && connection.unconfirmed?.prompt === view.prompt.id,
    );
    const table = owner.view?.table;
    if (!table?.house.slow || table.status !== "playing" || isSending) return;
    this.resting = true;
    this.absence.stop();
    this.absence.upToDate.clear();
    for (const { connection } of seats) connection.drop();
  }

  noteLookSoon() {
    this.noting ||= setTimeout(() => {
      this.noting = 0;
      const { view } = this;
      const isLooking = !document.hidden && !this.absence.catching && this.device.holder?.online;
      if (!view || !isLooking) return;
      request("DELETE", this.path("missed", view)).catch(() => {});
      this.push.dismiss();
    }, LOOK_NOTED_MS);
  }

  /**
   * A route for the seat on show, which may be a child's.
   * @param {string} name
   * @param {View} view
   */
  path(name, { seat, table }) {
    const sitter = table.seats[seat ?? -1];
    const isChild = sitter?.guardian && this.device.children.has(sitter.player ?? "");
    return `/tables/${config.code}/${name}${isChild ? `?as=${sitter.player}` : ""}`;
  }
}
