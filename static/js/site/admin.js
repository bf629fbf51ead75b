// The operator's page, which keeps itself up to date, and the page that signs them in.

import { explain, request } from "../api.js";
import { config } from "../config.js";
import { el, fill } from "../dom.js";
import { t } from "../texts.js";
import { localiseTimes } from "./times.js";

const REFRESH_MS = 10_000;
const TOAST_MS = 5_000;

/** @typedef {(id: string, fields: Record<string, string>, form: HTMLFormElement) => Promise<unknown>} Task */

/** @type {Record<string, Task>} By a form's `data-task`. Each then says `admin_done_TASK`. */
const CHANGES = {
  rename: (id, { name }) => request("PATCH", `/admin/players/${id}`, { name }),
  ban: (id) => request("PATCH", `/admin/players/${id}`, { banned: true }),
  unban: (id) => request("PATCH", `/admin/players/${id}`, { banned: false }),
  close: (id, { code = id }) => request("POST", "/admin/closed", { table: code }),
  void: (_, { match }) => request("POST", "/admin/voided", { match }),
  dismiss: (id) => request("POST", `/admin/reports/${id}`, {}),
  "remove-line": (id) => request("POST", `/admin/reports/${id}`, { remove_line: true }),
  "stop-joining": () => request("PATCH", "/admin/switches", { joining: false }),
  "allow-joining": () => request("PATCH", "/admin/switches", { joining: true }),
  clearing: (_, { chat, lobbies }) =>
    request("PATCH", "/admin/switches", {
      clear_chat_days: Number(chat),
      clear_lobby_days: Number(lobbies),
    }),
};

/** @type {Record<string, Task>} These show their own outcome. */
const OTHER_TASKS = {
  "sign-in": () => request("POST", "/admin/session", { key: location.hash.slice(1) }).then(start),
  "sign-out": () => request("DELETE", "/admin/session").then(start),
  async link(id, _, form) {
    const { url, qr } = await request("POST", `/admin/players/${id}/link`);
    const code = new DOMParser().parseFromString(qr, "image/svg+xml").documentElement;
    const secret = el(
      "div",
      { class: "secret", tabindex: -1 },
      el("div", { class: "qr", role: "img", "aria-label": t("admin_link_qr") }, code),
      el("div", {}, el("code", {}, url), el("p", {}, t("admin_link_made"))),
    );
    form.parentElement?.querySelector(".secret")?.remove();
    form.after(secret);
    secret.focus();
  },
};

const toast = document.getElementById("toast");
let toastTimer = 0;
/** Counts the fetches of the page, so that a late one cannot undo a newer one. */
let fetches = 0;
/** @type {WeakMap<Element, string>} Each live part as the server last sent it. */
const asSent = new WeakMap();

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.task) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  if (!form.dataset.confirm || confirm(form.dataset.confirm)) submit(form);
});
document.addEventListener("input", ({ target }) => {
  if (target instanceof Element) target.closest("form")?.setAttribute("data-edited", "");
});
document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element && event.target.matches('[data-action="backup"]'))) return;
  // The server takes one at a time, so a second tap would only show a failed download.
  if (toast?.textContent === t("admin_preparing")) event.preventDefault();
  say(t("admin_preparing"));
});
enable(document);
if (toast) {
  const refreshIfSeen = () => document.hidden || refresh();
  setInterval(refreshIfSeen, REFRESH_MS);
  document.addEventListener("visibilitychange", refreshIfSeen);
}

/** @param {HTMLFormElement} form */
async function submit(form) {
  const { task = "", id = "" } = form.dataset;
  const inputs = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"));
  const fields = Object.fromEntries([...inputs].map(({ name, value }) => [name, value]));
  form.setAttribute("aria-busy", "true");
  form.querySelector(".problem")?.remove();
  try {
    await (CHANGES[task] ?? OTHER_TASKS[task])?.(id, fields, form);
    if (task in CHANGES) {
      say(t(`admin_done_${task}`));
      if (!form.closest("[data-live]")) form.reset();
      await refresh(form.closest("[data-live]"));
    }
  } catch (error) {
    form.append(el("p", { class: "problem", role: "alert" }, explain(error)));
  }
  form.removeAttribute("aria-busy");
}

/** @param {Element | null} [changed] A part to replace even though it is in use. */
async function refresh(changed = null) {
  const mine = ++fetches;
  const page = await fetchPage();
  if (mine !== fetches && !changed) return;
  if (!page) return say(t("admin_stale"));
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && (part === changed || !isInUse(part))) replace(part, fresh);
  }
}

async function fetchPage() {
  try {
    const response = await fetch(location.href);
    if (response.status === 401) start();
    if (!response.ok) return null;
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null;
  }
}

/** Nothing may vanish while it is typed in or copied. @param {Element} part */
function isInUse(part) {
  return part.querySelector("[data-edited], [aria-busy], .secret, input:focus, select:focus");
}

/**
 * @param {Element} part
 * @param {HTMLElement} fresh
 */
function replace(part, fresh) {
  if (asSent.get(part) === fresh.outerHTML && !isInUse(part)) return;
  asSent.set(fresh, fresh.outerHTML);
  for (const details of fresh.querySelectorAll("details"))
    details.open = document.getElementById(details.id)?.hasAttribute("open") ?? details.open;
  const hadFocus = part.contains(document.activeElement);
  part.replaceWith(fresh);
  enable(fresh);
  localiseTimes(fresh);
  if (hadFocus) {
    fresh.tabIndex = -1;
    fresh.focus({ preventScroll: true });
  }
}

/** Until this script has come, a tap would post the form to nowhere. @param {ParentNode} root */
function enable(root) {
  for (const button of root.querySelectorAll("[data-action][disabled]"))
    button.removeAttribute("disabled");
}

/** @param {string} words */
function say(words) {
  if (!toast) return;
  fill(toast, words);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(toast), TOAST_MS);
}

/** Leaves no way back to a page whose address holds a key. */
function start() {
  if (location.pathname.endsWith("/admin")) location.reload();
  else location.replace(`${config.base}/admin`);
}
