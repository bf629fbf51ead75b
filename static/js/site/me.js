// The page about oneself, or one's child, and the pages that sign a device in.

import { Refusal, request } from "../api.js";
import { config } from "../config.js";
import { el } from "../dom.js";
import { t } from "../texts.js";
import { wire } from "./forms.js";
import { MonsterPicker } from "./monsters.js";
import { announce } from "./who.js";

const UNAUTHORISED = 401;

const child = new URLSearchParams(location.search).get("as");
const whose = child ? `?as=${encodeURIComponent(child)}` : "";

/** @type {Record<string, import("./forms.js").Task>} By a form's `data-task`. */
const TASKS = {
  rename: (fields) => request("PATCH", `/me${whose}`, fields).then(reload),
  monster: ({ avatar }) => request("PATCH", `/me${whose}`, { avatar: Number(avatar) }).then(reload),
  "be-private": () => request("PATCH", `/me${whose}`, { private: true }).then(reload),
  "be-public": () => request("PATCH", `/me${whose}`, { private: false }).then(reload),
  "add-child": (fields) => request("POST", "/me/children", fields).then(reload),
  revoke: ({ id }) => request("DELETE", `/me/tokens/${id}${whose}`).then(reload),
  "sign-out-others": () => request("DELETE", "/me/devices").then(reload),
  erase: () => request("DELETE", `/me${whose}`).then(() => (child ? go("me") : become(""))),
  "sign-in": ({ key = location.hash.slice(1) }) =>
    request("POST", "/sign-in", { key }).then(({ id }) => become(id)),

  async "sign-out"({ onward }) {
    await request("DELETE", "/me/device").catch((error) => {
      // Another tab did it, or the first try's answer was lost.
      if (!(error instanceof Refusal && error.status === UNAUTHORISED)) throw error;
    });
    become("", String(onward));
  },
  /** Once there is a code the warning is untrue, and a second code would end the first. */
  async "last-recovery"(fields, form) {
    await TASKS.recovery(fields, form);
    form.querySelector("button")?.remove();
    document.querySelector("[data-warning]")?.remove();
  },

  async link(_, form) {
    const { url, qr } = await request("POST", `/me/link${whose}`);
    const picture = el("div", { class: "qr", role: "img", "aria-label": t("me_link_qr") });
    picture.append(new DOMParser().parseFromString(qr, "image/svg+xml").documentElement);
    showSecret(form, url, t("me_link_made"), picture);
  },
  async recovery(_, form) {
    const { key } = await request("POST", `/me/recovery-code${whose}`);
    showSecret(form, key, t("me_recovery_made"));
  },
  async token(fields, form) {
    const { token } = await request("POST", "/me/tokens", fields);
    form.reset();
    showSecret(form, token, t("me_token_made"));
  },
};

for (const form of document.forms) {
  const task = TASKS[form.dataset.task ?? ""];
  if (task) wire(form, task);
}

const monsterField = document.querySelector('input[name="avatar"]');
if (monsterField instanceof HTMLInputElement) {
  const picker = new MonsterPicker((monster) => {
    monsterField.value = String(monster);
    picker.show(monster);
  });
  picker.show(Number(monsterField.value));
  monsterField.before(picker.element);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} secret
 * @param {string} advice
 * @param {HTMLElement} [picture]
 */
function showSecret(form, secret, advice, picture) {
  const words = el("div", {}, el("code", {}, secret), el("p", {}, advice));
  const shown = el("div", { class: "secret", tabindex: -1 }, picture, words);
  form.querySelector(".secret")?.remove();
  form.appendChild(shown).focus();
}

/**
 * @param {string} player Whose device this now is, if anyone's.
 * @param {string} [onward]
 */
function become(player, onward = "") {
  announce(player);
  go(onward);
}

function reload() {
  location.reload();
}

/** Leaves no way back to a page whose address holds a key. @param {string} path */
function go(path) {
  location.replace(`${config.base}/${path}`);
}
