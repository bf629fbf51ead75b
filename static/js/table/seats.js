// The players round the table.

import { avatar } from "../art.js";
import { el, fill, set } from "../dom.js";
import { t } from "../texts.js";

/** @import { Stage } from "./stage.js" */

const SMALLEST_NAME_PX = 10;

/**
 * @param {Stage} stage
 * @param {number} number
 * @param {{element: HTMLElement, isFan: boolean}[]} parts What the layout puts at this seat.
 */
export function seat(stage, number, parts) {
  const isMine = number === stage.view.seat;
  const portrait = el("span", { class: "portrait" });
  const name = el("b", { class: "name" });
  const among = (/** @type {boolean} */ fans) =>
    parts.filter((part) => part.isFan === fans).map((part) => part.element);
  const element = el(
    "section",
    { class: isMine ? "seat me" : "seat rival", "data-seat": number },
    el("div", { class: "who" }, portrait, among(true)),
    name,
    el("div", { class: "things" }, among(false)),
  );
  stage.anchor(`seat${number}`, "", element);
  stage.drawers.push(() => {
    const { table, waiting, result } = stage.view;
    const sitter = table.seats[number];
    const called = stage.names[number] ?? "";
    if (portrait.dataset.avatar !== String(sitter?.avatar)) {
      portrait.dataset.avatar = String(sitter?.avatar);
      fill(portrait, avatar(sitter?.avatar ?? 0));
    }
    const shown = isMine ? t("you") : called;
    if (name.textContent !== shown) fill(name, el("span", {}, shown));
    const away = Boolean(sitter && !sitter.bot && !sitter.present && !isMine && !result);
    set(element, "data-name", called);
    set(element, "aria-label", away ? t("away", { name: called }) : called);
    set(element, "data-bot", Boolean(sitter?.bot));
    set(element, "data-away", away);
    set(
      element,
      "data-awaited",
      Boolean(waiting && !waiting.closes_in && waiting.seats.includes(number)),
    );
    set(element, "data-winner", Boolean(result?.winners.includes(number)));
  });
  return element;
}

/**
 * Everyone but the viewer, clockwise from the viewer's left.
 * @param {HTMLElement[]} seats
 * @param {number | null} mine
 */
export function seatRivals(seats, mine) {
  const rivals = mine === null ? seats : [...seats.slice(mine + 1), ...seats.slice(0, mine)];
  const count = rivals.length;
  // On a phone they form an arch: past four, the ends drop to rows of their own.
  const dropped = Number(count > 4) + Number(count > 7);
  const columns = count - 2 * dropped;
  rivals.forEach((rival, index) => {
    const fromEnd = Math.min(index, count - 1 - index);
    set(rival, "data-end", count > 2 && fromEnd === 0);
    set(rival, "--row", Math.max(1, dropped + 1 - fromEnd));
    set(rival, "--column", Math.min(Math.max(index + 1 - dropped, 1), columns));
    // On a wide screen they sit round the far half of an oval.
    const sweep = count === 2 ? 0.72 : 1;
    const angle = count === 1 ? 0 : (index / (count - 1) - 0.5) * Math.PI * sweep;
    const across = count === 1 ? 0 : (index / (count - 1) - 0.5) * 2;
    const sideways = (Math.sin(angle) * 2 + across) / 3;
    set(rival, "--across", sideways.toFixed(3));
    set(rival, "--under-bar", Number(Math.abs(sideways) > 0.5));
    set(rival, "--down", (Math.abs(angle / (Math.PI / 2)) ** 3).toFixed(3));
  });
  return el("div", { class: "rivals", "data-count": count, "--columns": columns || 1 }, rivals);
}

/**
 * Writes a rival's name smaller where it would be cut short.
 * @param {Element} root
 * @param {boolean} [afresh] Whether the room has changed, so that a name may be large again.
 */
export function fitRivalNames(root, afresh = false) {
  const names = [...root.querySelectorAll(".rival > .name")];
  if (afresh) for (const name of names) fill(name, el("span", {}, name.textContent));
  const changes = names.flatMap((name) => {
    const words = name.firstElementChild;
    if (!(words instanceof HTMLElement)) return [];
    const { paddingLeft, paddingRight } = getComputedStyle(name);
    const room = name.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    if (name.scrollWidth <= name.clientWidth) return [];
    const size = (parseFloat(getComputedStyle(words).fontSize) * room) / words.offsetWidth;
    return { words, size: Math.max(SMALLEST_NAME_PX, Math.floor(size * 2) / 2) };
  });
  for (const { words, size } of changes) {
    set(words, "data-tight", true);
    set(words, "--size", `${size}px`);
  }
}
