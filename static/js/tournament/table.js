// A tournament's part of the table page: the round's clock, and the way back and onward.

import { config } from "../config.js";
import { el, fill } from "../dom.js";
import { t } from "../texts.js";
import { RoundClock } from "./clock.js";
import { follow, tableToPlay } from "./follow.js";

/** @import { Child } from "../dom.js" */
/** @import { Change, View } from "../table/types.js" */

/** Time to read the result. A touch stops the count. */
const BACK_AFTER_SECONDS = 15;

export class RoundTable {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.clock = new RoundClock("match-clock");
    root.querySelector(".bar h1")?.after(this.clock.element);
    const back = { class: "btn gold", "data-action": "standings" };
    this.back = el("a", back, t("round_standings"));
    this.note = el("p", { class: "wishes" });
    this.absences = el("p", { class: "wishes", hidden: true }, t("round_absent_last"));
    this.isLeaving = false;
  }

  /**
   * @param {View} view
   * @param {Change} change
   */
  show({ seat, table }, { whole, ops }) {
    const round = table.tournament;
    if (!round) return;
    const isPlaying = table.status === "playing";
    if (
      whole ||
      !isPlaying ||
      ops.some(({ path }) => ["/table", "/table/tournament"].includes(path))
    )
      this.clock.show(isPlaying && !round.finishing ? round.ends_in : null);
    this.back.href = `${config.base}/tournaments/${round.code}?stay=${round.round}`;
    if (isPlaying || seat === null || table.house.slow || this.isLeaving) return;
    this.isLeaving = true;
    const connection = follow(round.code, {}, (view) => {
      const next = view.round > round.round && tableToPlay(view);
      if (next) location.replace(next);
      // The sheet shows the match's own result, where the bot of someone absent may have won.
      const seats = view.round === round.round ? view.tables[0]?.seats : [];
      this.absences.hidden = !seats?.some(({ absent }) => absent);
    });
    this.countDown(connection);
  }

  /** @param {import("../connection.js").Connection} connection */
  countDown(connection) {
    let left = BACK_AFTER_SECONDS;
    const tick = () => {
      // With no connection, the browser would show an error page that leads nowhere.
      if (!left && !connection.live) return;
      if (!left) location.replace(this.back.href);
      if (left > 0) fill(this.note, t("round_back_in", { n: left }));
      left--;
    };
    const ticking = setInterval(tick, 1000);
    const stay = () => {
      clearInterval(ticking);
      fill(this.note, t("round_onward"));
    };
    tick();
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, stay, { once: true });
  }

  /** For the sheet with the result. */
  next() {
    return [this.absences, this.note, this.back];
  }

  /** @param {View} view */
  menu({ table: { tournament } }) {
    const link = { class: "btn plain", "data-action": "standings", href: this.back.href };
    return tournament && el("a", link, t("round_menu", tournament));
  }

  /**
   * What the tournament has done to this table, as a `Notice` says it.
   * @param {View} view
   * @returns {[string, string, ...Child[]] | undefined}
   */
  holdup({ seat, table: { tournament, paused } }) {
    if (paused !== null) return ["paused", t("round_paused")];
    if (tournament?.finishing) return ["resigned", t("round_finishing")];
    if (seat === null || !tournament?.left.includes(seat)) return undefined;
    const back = el("a", { class: "btn gold", href: this.back.href }, t("round_standings"));
    return ["away", t("refused_seat_left"), back];
  }
}
