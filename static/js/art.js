// Pictures from the sprites, and the line icons.

import { config } from "./config.js";
import { el, svg } from "./dom.js";
import { Sprite } from "./sprite.js";

export const FAMILIES = ["pink", "orange", "red", "blue", "green", "yellow", "purple", "black"];

const CARD_FRAME = "0 0 100 140";
/** A symbol's prefix says what it is, and so how it is framed. Anything else is a card. */
const FRAMES = new Map([
  ["fig", "-50 -96 100 100"],
  ["sym", "-12 -12 24 24"],
  ["tag", "-12 -12 24 24"],
  ["power", "-44 -18 88 36"],
  ["card", CARD_FRAME],
]);
/** These have few shapes, and may take their colour from the page. */
const ICON_KINDS = ["sym", "tag"];

const ICONS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  play: "M8 5v14l11-7z",
  pause: "M7 5h2v14H7zM15 5h2v14h-2z",
  menu: "M4 7h16M4 12h16M4 17h16",
  rules: "M8.5 9c0-5 7.5-5 7.5-.5 0 3-4 3-4 6M12 19v.1",
  sound: "M4 10v4h4l5 4V6l-5 4zM17 9q2.5 3 0 6M20 6.5q4 5.5 0 11",
  mute: "M4 10v4h4l5 4V6l-5 4zM17 9.5l5 5M22 9.5l-5 5",
  talk: "M4 5h16v11h-9l-4 4v-4H4z",
  fold: "M6 9l6 6 6-6",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 5l-5 5 5 5M4 10h10a5 5 0 0 1 0 10h-3",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  eye: "M2 12q10-13 20 0-10 13-20 0zM12 10a2 2 0 1 0 .1 0",
  swap: "M8 4L4 8l4 4M4 8h14M16 12l4 4-4 4M20 16H6",
  aloud: "M3 4h18v13h-9l-5 4v-4H3zM8 9.5v2M12 7.5v6M16 9v3",
  restart: "M5 4v5h5M5.5 9a7.5 7.5 0 1 1-1 4",
  arrow: "M12 4v15M5 12l7 7 7-7",
  crown: "M4 18L3 7l5.5 4L12 5l3.5 6L21 7l-1 11z",
};

/** @type {Map<string, Sprite>} */
const sprites = new Map();

/** @param {string} url */
function spriteAt(url) {
  const sprite = sprites.get(url) ?? new Sprite(url);
  sprites.set(url, sprite);
  return sprite;
}

/**
 * @param {string} symbol
 * @param {string} [url] The sprite's.
 */
export function art(symbol, url = config.sprite) {
  const [prefix = ""] = symbol.split("-");
  const kind = FRAMES.has(prefix) ? prefix : "card";
  const viewBox = FRAMES.get(kind) ?? "";
  const looks = { class: `art art-${kind}`, "data-art": symbol, viewBox, "aria-hidden": "true" };
  const frame = svg("svg", looks);
  if (ICON_KINDS.includes(kind)) spriteAt(url).drawShapes(frame, symbol);
  else spriteAt(url).drawImage(frame, symbol);
  return frame;
}

/** Makes a card's image ahead of need, so that it does not turn over blank. @param {string} face */
export function prepareCard(face) {
  return spriteAt(config.sprite).prepare(face, CARD_FRAME);
}

/** @param {number} number An avatar's. */
export function familyOf(number) {
  return FAMILIES[Math.floor(number / 6) % FAMILIES.length];
}

/** @param {number} number One of the 48 Monsters, from 0. */
export function avatar(number) {
  const family = familyOf(number);
  const figure = art(`fig-${family}-${(number % 6) + 1}`, config.monsters);
  return el("span", { class: "avatar", "--tint": `var(--${family}-tint)` }, figure);
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}
