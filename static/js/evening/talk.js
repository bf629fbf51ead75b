// Chat and quick reactions: among the log's lines in a match, and in a panel in the lobby.

import { el, fill, set } from "../dom.js";
import { namesOf, playerAt } from "../names.js";
import { prefer, preference } from "../preferences.js";
import { shout } from "../table/log.js";
import { t } from "../texts.js";
import { Draft } from "./draft.js";
import { Reporting } from "./reporting.js";

/** @import { Table } from "../table/table.js" */
/** @import { Change, TableEvent, View } from "../table/types.js" */

const REACTIONS = { bravo: "👏", oops: "🙈", wow: "😮", haha: "😂", hurry: "⏰", thanks: "💜" };
const LONGEST_BUBBLE = 60;

export class Talk {
  /**
   * @param {Table} table
   * @param {(frame: object) => void} send
   * @param {(text: string) => void} say
   */
  constructor(table, send, say) {
    this.table = table;
    this.muted = new Set(preference("muted")?.split(" "));
    this.draft = new Draft();
    this.reporting = new Reporting(table.sheets);
    const reactions = Object.entries(REACTIONS).map(([reaction, face]) => {
      const words = t(`reaction_${reaction}`);
      const onclick = () => send({ type: "chat", reaction });
      const named = { "data-reaction": reaction, "aria-label": words, title: words };
      return el("button", { type: "button", onclick, ...named }, face);
    });
    this.form = el(
      "form",
      { class: "talk" },
      el("div", { class: "reactions" }, reactions),
      this.draft.input,
      el("button", { "data-action": "say" }, t("send")),
      this.reporting.inChat,
    );
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = this.draft.take();
      if (text) say(text);
    });
    this.lobbyLines = el("ol", { role: "log", tabindex: 0, "aria-label": t("log") });
    this.lobbyPanel = el("section", { class: "lobby-panel lobby-talk", hidden: true });
    this.lobbyPanel.append(this.lobbyLines, this.reporting.inLobby);
    this.unread = el("b", { class: "unread", "aria-hidden": "true" });
    const { element } = table.log;
    element.querySelector("summary")?.prepend(this.unread);
    element.addEventListener("toggle", () => fill(this.unread));
  }

  /**
   * @param {View} view
   * @param {Change} change
   */
  show(view, change) {
    const { whole, events } = change;
    const { log } = this.table;
    const inLobby = view.table.status === "lobby";
    const panel = inLobby ? this.lobbyPanel : log.panel;
    if (this.form.parentElement !== panel) panel.append(this.form);
    this.form.hidden = view.seat === null || !view.table.house.chat;
    this.reporting.show(view, change);
    this.lobbyLines.hidden = this.form.hidden;
    this.lobbyPanel.hidden = this.form.hidden && this.reporting.inLobby.hidden;
    if (whole) fill(this.lobbyLines);
    const lines = inLobby ? this.lobbyLines : log.lines;
    for (const remark of events.filter((event) => event.type === "chat")) {
      const seat = view.table.seats.findIndex(
        (_, each) => remark.player && playerAt(view.table, each) === remark.player,
      );
      const name =
        (view.table.seats[seat]?.player === remark.player && namesOf(view.table.seats)[seat]) ||
        remark.name;
      const hidden = this.muted.has(remark.player);
      const words = el("span", {}, el("bdi", {}, name), ": ", el("bdi", {}, said(remark)));
      const mine = seat === view.seat;
      const marks = { "data-player": remark.player, "data-mine": mine, hidden };
      lines.append(el("li", { class: "said", ...marks }, words));
      lines.scrollTop = lines.scrollHeight;
      if (!whole && !hidden && !inLobby) this.flash({ ...remark, name }, seat, mine);
    }
  }

  /**
   * @param {TableEvent} remark
   * @param {number} seat
   * @param {boolean} mine
   */
  flash(remark, seat, mine) {
    const { log, layer, scene } = this.table;
    const letters = [...said(remark)];
    const short = letters.slice(0, LONGEST_BUBBLE).join("");
    if (scene)
      shout(
        scene.stage,
        layer,
        letters.length > LONGEST_BUBBLE ? `${short}…` : short,
        seat,
        "speech",
      );
    log.announcer.textContent = `${remark.name}: ${said(remark)}`;
    if (!log.element.open && !mine) fill(this.unread, Number(this.unread.textContent) + 1);
  }

  /**
   * Hides a player's words on this device, at every table. They are not told.
   * @param {string} player
   * @param {boolean} muted
   */
  mute(player, muted) {
    if (muted) this.muted.add(player);
    else this.muted.delete(player);
    prefer("muted", [...this.muted].join(" "));
    for (const line of this.table.log.lines.children) {
      if (line instanceof HTMLElement && line.dataset.player === player) set(line, "hidden", muted);
    }
  }
}

/** @param {TableEvent} remark */
function said({ text, reaction }) {
  const face = REACTIONS[/** @type {keyof typeof REACTIONS} */ (reaction)];
  return reaction ? `${face ?? ""} ${t(`reaction_${reaction}`)}` : String(text);
}
