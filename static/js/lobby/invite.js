// The ways to bring a friend: the code, a QR code and the link.

import { config } from "../config.js";
import { el } from "../dom.js";
import { bigScreenLink } from "../evening/screen.js";
import { t } from "../texts.js";

const COPIED_FOR_MS = 2500;
const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function invitePanel() {
  const link = el("input", {
    readonly: true,
    value: config.invite,
    "aria-label": t("lobby_link"),
  });
  link.addEventListener("focus", () => link.select());
  const copyButton = el(
    "button",
    { class: "btn", "data-action": "copy", "aria-live": "polite", onclick: copyLink },
    t("lobby_copy"),
  );

  async function copyLink() {
    copyButton.textContent = t((await copy(link)) ? "lobby_copied" : "lobby_copy_by_hand");
    setTimeout(() => (copyButton.textContent = t("lobby_copy")), COPIED_FOR_MS);
  }

  return el(
    "section",
    { class: "lobby-panel lobby-invite" },
    el(
      "div",
      {},
      el("h2", {}, t("lobby_invite")),
      el("small", {}, t("lobby_invite_help")),
      el("b", { class: "lobby-code" }, config.code.replace(/(.{5})(?=.)/g, "$1-")),
    ),
    el("img", { src: `${config.base}/api/v1/tables/${config.code}/qr.svg`, alt: t("lobby_qr") }),
    el(
      "div",
      { class: "lobby-buttons" },
      copyButton,
      "share" in navigator && el("button", { class: "btn", onclick: share }, t("lobby_share")),
      bigScreenLink(),
    ),
    link,
    THIS_COMPUTER.test(new URL(config.invite).hostname) && el("small", {}, t("lobby_local_link")),
  );
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  // Plain http has no clipboard API, and there the old command must run within the tap itself.
  field.focus();
  field.setSelectionRange(0, field.value.length);
  if (document.execCommand("copy")) return true;
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return false;
  }
}

function share() {
  const text = t("lobby_share_text", { game: config.game.name });
  // Closing the share sheet rejects, and is no fault.
  navigator.share({ text, url: config.invite }).catch(() => {});
}
