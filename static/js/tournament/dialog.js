// A panel over the page, and the buttons that ask the server for something.

import { explain, request } from "../api.js";
import { icon } from "../art.js";
import { config } from "../config.js";
import { el, fill, set } from "../dom.js";
import { t } from "../texts.js";
import { page } from "./types.js";

/** @import { Child } from "../dom.js" */

const FOCUSABLE = "a[href], button:enabled, input:enabled, select:enabled, summary";

/** @type {{backdrop: HTMLElement, opener: Element | null} | null} */
let current = null;

/**
 * @param {Child} title
 * @param {...(Child | Child[])} content
 */
export function openDialog(title, ...content) {
  closeDialog();
  const close = { "data-action": "close", "aria-label": t("tour_close"), onclick: closeDialog };
  const panel = el(
    "section",
    { class: "panel", role: "dialog", "aria-modal": "true", "aria-labelledby": "asked" },
    el("header", {}, el("h2", { id: "asked" }, title), el("button", close, icon("close"))),
    ...content,
  );
  panel.tabIndex = -1;
  panel.addEventListener("keydown", (event) => keepFocusIn(panel, event));
  const backdrop = el("div", { class: "backdrop" }, panel);
  backdrop.addEventListener("pointerdown", ({ target }) => target === backdrop && closeDialog());
  current = { backdrop, opener: document.activeElement };
  document.body.append(backdrop);
  panel.focus();
}

export function closeDialog() {
  current?.backdrop.remove();
  if (current?.opener instanceof HTMLElement) current.opener.focus({ preventScroll: true });
  current = null;
}

/**
 * Asks before something that cannot be taken back. The texts are `KEY` and `KEY_help`.
 * @param {string} key
 * @param {() => Promise<unknown>} work
 */
export function confirmFirst(key, work) {
  const no = el("button", { class: "btn plain", onclick: closeDialog }, t("tour_not_now"));
  const buttons = el("div", { class: "buttons" }, asking("confirm", t(key), work, ""), no);
  openDialog(t(key), el("p", {}, t(`${key}_help`)), buttons);
}

/**
 * A button that waits for the server, and closes any dialog once that has agreed.
 * @param {string} action
 * @param {Child | Child[]} label
 * @param {() => Promise<unknown>} work
 * @param {string} [look]
 */
export function asking(action, label, work, look = "plain") {
  const button = el(
    "button",
    { class: `btn ${look}`, type: "button", "data-action": action },
    label,
  );
  button.addEventListener("click", async () => {
    if (button.getAttribute("aria-disabled")) return;
    set(button, "aria-disabled", "true");
    const opened = current;
    if ((await attempt(work)) && current === opened) closeDialog();
    set(button, "aria-disabled", false);
  });
  return button;
}

const trouble = el("p", { class: "problem trouble", role: "alert" });
document.body.append(trouble);
addEventListener("pointerdown", () => fill(trouble), { capture: true });

/** Says on the page why it failed, if it does. @param {() => Promise<unknown>} work */
export async function attempt(work) {
  fill(trouble);
  try {
    await work();
    return true;
  } catch (error) {
    fill(trouble, explain(error));
    return false;
  }
}

/**
 * A request to this page's tournament.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export function ask(method, path, body) {
  return request(method, `/tournaments/${page.view.code}${path}`, body);
}

/** The links to a tournament's results. */
export function resultLinks() {
  const matches = `${config.base}/matches?tournament=${page.view.id}`;
  return [
    el("a", { class: "btn plain", href: page.download, download: true }, t("tour_download")),
    el("a", { class: "btn plain", href: matches }, t("tour_matches")),
  ];
}

/**
 * @param {HTMLElement} panel
 * @param {KeyboardEvent} event
 */
function keepFocusIn(panel, event) {
  if (event.key === "Escape") closeDialog();
  if (event.key !== "Tab") return;
  const stops = [...panel.querySelectorAll(FOCUSABLE)];
  const [from, to] = event.shiftKey ? [stops[0], stops.pop()] : [stops.pop(), stops[0]];
  const atEnd = event.target === from || (event.shiftKey && event.target === panel);
  if (!atEnd || !(to instanceof HTMLElement)) return;
  event.preventDefault();
  to.focus();
}
