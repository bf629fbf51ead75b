// The Report buttons, and what there is to report. Their sheet is loaded only if one is pressed.

import { config } from "../config.js";
import { el, svg } from "../dom.js";
import { namesOf } from "../names.js";
import { Sheets } from "../table/sheet.js";
import { t } from "../texts.js";

/** @import { Reportable } from "./report.js" */
/** @import { Change, View } from "../table/types.js" */

const FLAG = "M6 21V4M6 5h13l-3 4 3 4H6";
const LINES_OFFERED = 20;

export class Reporting {
  /** @param {Sheets} matchSheets */
  constructor(matchSheets) {
    this.sheets = this.matchSheets = matchSheets;
    this.lobbySheets = new Sheets(el("div", { class: "lobby-sheets" }));
    document.getElementById("lobby")?.append(this.lobbySheets.root);
    /** @type {Reportable[]} */
    this.lines = [];
    /** @type {Reportable[]} */
    this.names = [];
    const named = { "aria-label": t("report_something"), title: t("report_something") };
    this.inChat = this.button(named, flag());
    this.inLobby = this.button({ class: "lobby-report" }, flag(), t("report_something"));
    this.inMenu = this.button({ class: "btn plain" }, t("report"));
  }

  /**
   * @param {View} view
   * @param {Change} change
   */
  show({ table }, { whole, events }) {
    const inLobby = table.status === "lobby";
    if (!inLobby) this.lobbySheets.close();
    this.sheets = inLobby ? this.lobbySheets : this.matchSheets;
    const me = config.me?.id;
    const said = events.filter((it) => it.type === "chat" && it.text && it.player);
    const lines = said.map(({ player, name, text }) => ({ player, name, text }));
    this.lines = [...(whole ? [] : this.lines), ...lines]
      .filter(({ player }) => player !== me)
      .slice(-LINES_OFFERED);
    // Someone who has spoken and left can still be reported.
    const names = new Map(this.lines.map(({ player, name }) => [player, name]));
    const called = namesOf(table.seats);
    table.seats.forEach((who, seat) => {
      if (who?.player && who.player !== me && who.guardian !== me)
        names.set(who.player, called[seat] ?? who.name);
    });
    this.names = [...names].map(([player, name]) => ({ player, name }));
    this.inLobby.hidden = this.inMenu.hidden = !me || !names.size;
    this.inChat.hidden = inLobby || this.inMenu.hidden;
  }

  /**
   * @param {Record<string, string>} attributes
   * @param {...(Node | string)} label
   */
  button(attributes, ...label) {
    const onclick = () =>
      import("./report.js").then(
        ({ openReport }) => openReport(this.sheets, [...this.lines, ...this.names]),
        () => this.sheets.open("report-sheet", t("report"), el("p", {}, t("refused_offline"))),
      );
    const always = { type: "button", "data-action": "report", hidden: true, onclick };
    return el("button", { ...always, ...attributes }, label);
  }
}

function flag() {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: FLAG }));
}
