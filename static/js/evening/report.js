// The sheet in which a player shows a name or a chat line to the server's operator.

import { explain, request } from "../api.js";
import { config } from "../config.js";
import { el, fill } from "../dom.js";
import { t } from "../texts.js";

/** @import { Sheets } from "../table/sheet.js" */

/** @typedef {{player: string, name: string, text?: string}} Reportable Without a text, it is the name. */

/** What was reported from this page, so that opening the sheet again still shows it. */
const sent = new Set();

/**
 * @param {Sheets} sheets
 * @param {Reportable[]} things
 */
export function openReport(sheets, things) {
  const lines = things.filter(({ text }) => text).reverse();
  const names = things.filter(({ text }) => !text);
  sheets.open(
    "report-sheet",
    t("report"),
    el("p", {}, t("report_help")),
    lines.length > 0 && list("report_lines", lines),
    list("report_names", names),
  );
}

/**
 * @param {string} title
 * @param {Reportable[]} things
 */
function list(title, things) {
  return el(
    "section",
    { "data-kind": title },
    el("h3", {}, t(title)),
    el("ul", { class: "reportable" }, things.map(row)),
  );
}

/** @param {Reportable} thing */
function row({ player, name, text }) {
  const key = JSON.stringify([player, text ?? name, Boolean(text)]);
  const problem = el("p", { class: "problem", role: "alert" });
  const button = el("button", {
    class: "btn plain",
    "data-action": "send-report",
    "aria-live": "polite",
    async onclick() {
      if (button.getAttribute("aria-disabled") === "true") return;
      button.setAttribute("aria-disabled", "true");
      fill(problem);
      try {
        await request("POST", `/tables/${config.code}/reports`, { player, text });
        sent.add(key);
      } catch (error) {
        fill(problem, explain(error));
      }
      label();
    },
  });
  function label() {
    fill(button, t(sent.has(key) ? "report_sent" : "report"));
    button.setAttribute("aria-disabled", String(sent.has(key)));
  }
  label();
  const words = el("span", {}, el("bdi", {}, name), text && [": ", el("bdi", {}, text)]);
  return el("li", { class: "said" }, words, button, problem);
}
