// The sheet for what happens while I am away: my standing order, the limit, and alerts.

import { explain, request } from "../api.js";
import { config } from "../config.js";
import { el, fill } from "../dom.js";
import { t } from "../texts.js";

/** @import { Table } from "../table/table.js" */
/** @import { Push } from "./alerts.js" */

const ORDERS = ["bot", "always", "never"];
const WHEN = new Intl.DateTimeFormat(config.language, {
  weekday: "long",
  day: "numeric",
  month: "long",
  hour: "numeric",
  minute: "2-digit",
});

/**
 * @param {Table} table
 * @param {string} path Of the seat's absence, in the API.
 * @param {Push} push
 */
export async function awaySheet(table, path, push) {
  const problem = el("p", { class: "problem", role: "alert" });
  const complain = (/** @type {string} */ words) => fill(problem, words);
  const intro = el("p", {}, t("away_help"));
  const [orders, alerts] = [el("fieldset"), el("div")];
  table.sheets.open("away-sheet", t("away_menu"), intro, orders, alerts, problem);
  push.prepared.then(() => drawAlerts(alerts, push, complain));
  try {
    const { standing_order: order, bot_moves_at: deadline } = await request("GET", path);
    if (deadline) intro.append(" ", t("away_deadline", { when: WHEN.format(new Date(deadline)) }));
    drawOrders(orders, order, path, complain);
  } catch (error) {
    complain(explain(error));
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} stored
 * @param {string} path
 * @param {(words: string) => void} complain
 */
function drawOrders(element, stored, path, complain) {
  // One after another, so that the last tap is the one that stands.
  let saving = Promise.resolve();
  const save = async (/** @type {string} */ order) => {
    try {
      await request("PATCH", path, { standing_order: order });
      stored = order;
      complain("");
    } catch (error) {
      complain(explain(error));
      for (const radio of element.querySelectorAll("input")) radio.checked = radio.value === stored;
    }
  };
  const choices = ORDERS.map((value) => {
    const onchange = () => (saving = saving.then(() => save(value)));
    const radio = { type: "radio", name: "order", value, checked: value === stored, onchange };
    return el("label", {}, el("input", radio), t(`order_${value}`));
  });
  fill(element, el("legend", {}, t("order_title")), el("small", {}, t("order_help")), choices);
}

/**
 * @param {HTMLElement} element
 * @param {Push} push
 * @param {(words: string) => void} complain
 */
function drawAlerts(element, push, complain) {
  const control = el("input", { type: "checkbox", role: "switch", "data-action": "alerts" });
  const help = el("small");
  const draw = () => {
    const isPossible = push.state === "on" || push.state === "off";
    control.checked = push.state === "on";
    control.hidden = !isPossible;
    fill(help, t(isPossible ? "alerts_help" : `alerts_${push.state}`));
  };
  control.addEventListener("change", async () => {
    complain("");
    control.disabled = true;
    if (!control.checked) await push.turnOff().catch((error) => complain(explain(error)));
    else if (!(await push.turnOn())) complain(t("alerts_failed"));
    control.disabled = false;
    draw();
  });
  const words = el("span", {}, t("alerts_title"), help);
  fill(element, el("label", { class: "lobby-setting" }, words, control));
  draw();
}
