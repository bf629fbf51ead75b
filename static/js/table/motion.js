// Nothing teleports: cards fly from where they were, and pawns walk. Only copies move, so the
// real cards can be tapped at once.

import { el } from "../dom.js";
import { picture } from "./stage.js";

/** @import { Stage } from "./stage.js" */
/** @import { Change, TableEvent } from "./types.js" */

const FLIGHT_MS = 380;
const STAGGER_MS = 90;
const LONGEST_DEAL_MS = 900;
const MOST_FLIGHTS = 40;
const STEP_MS = 190;
const EASING = "cubic-bezier(.2, .8, .2, 1)";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Notes where things are. Gives what sets them moving, once the table is redrawn and laid out.
 * @param {Stage} stage
 * @param {HTMLElement} layer
 * @param {Change} change
 */
export function prepareMotion(stage, layer, { events, ops }) {
  if (calm.matches || document.hidden) return null;
  const moves = events.filter((event) => event.type === "move").slice(0, MOST_FLIGHTS);
  /** @type {Map<string, {box: DOMRect | undefined, face: string | undefined, at: number}>} */
  const trail = new Map();
  for (const { was } of moves) {
    const card = stage.cards.get(was);
    if (card) trail.set(was, { box: card.getBoundingClientRect(), face: card.dataset.face, at: 0 });
  }
  /** @type {Map<string, string>} */
  const faces = new Map(
    ops.filter((op) => op.value?.face).map((op) => [op.value.id, op.value.face]),
  );
  const pawns = [...stage.pieces]
    .filter(
      ([id, pawn]) =>
        pawn.classList.contains("pawn") && ops.some((op) => op.path.split("/")[2] === id),
    )
    .map(([id, pawn]) => ({ id, pawn, box: pawn.getBoundingClientRect() }));

  return () => {
    const stagger = Math.min(STAGGER_MS, LONGEST_DEAL_MS / moves.length);
    // Measure everything before the first copy is added, or each one costs a layout.
    const flights = moves.map((move, index) => {
      const before = trail.get(move.was);
      const delay = Math.max(index * stagger, before?.at ?? 0);
      const card = stage.cards.get(move.id);
      const from = before?.box ?? zoneBox(stage, move.from);
      const to = card?.getBoundingClientRect() ?? zoneBox(stage, move.to);
      const face = faces.get(move.id) ?? move.face ?? before?.face;
      if (move.id) trail.set(move.id, { box: to, face, at: delay + FLIGHT_MS * 1.5 });
      return { from, to, card, delay, symbol: face ?? stage.backOf(move.from) };
    });
    for (const { id, pawn, box } of pawns) {
      const route = events.flatMap((event) =>
        event.type === "walk" && event.piece === id ? event.route : [],
      );
      walk(stage, pawn, box, route);
    }
    for (const event of events) {
      if (event.type === "shuffle") flights.push(...gather(stage, event));
      if (event.type === "turn") flip(stage.cards.get(event.id));
    }
    for (const flight of flights) fly(layer, flight);
  };
}

/**
 * A match arrives already dealt, so its cards are flown in from the middle of the table.
 * @param {Stage} stage
 * @param {HTMLElement} layer
 */
export function deal(stage, layer) {
  if (calm.matches || document.hidden) return;
  const cards = [...stage.cards.values()].slice(-MOST_FLIGHTS * 2);
  const from = new DOMRect(innerWidth / 2 - 20, innerHeight * 0.4, 40, 56);
  const stagger = Math.min(STAGGER_MS, LONGEST_DEAL_MS / cards.length);
  const flights = cards.map((card, index) => {
    const symbol = card.dataset.symbol ?? "";
    return { from, to: card.getBoundingClientRect(), card, delay: index * stagger, symbol };
  });
  for (const flight of flights) fly(layer, flight);
}

/**
 * @param {Stage} stage
 * @param {string} zone
 */
function zoneBox(stage, zone) {
  const element = stage.anchors.get(zone);
  const box = (element?.querySelector(".cards") ?? element)?.getBoundingClientRect();
  if (!box) return undefined;
  const width = Math.max(16, Math.min(box.width, (box.height * 5) / 7, 90));
  const height = (width * 7) / 5;
  return new DOMRect(
    box.x + (box.width - width) / 2,
    box.y + (box.height - height) / 2,
    width,
    height,
  );
}

/**
 * @param {Stage} stage
 * @param {TableEvent} shuffle
 */
function gather(stage, shuffle) {
  const to = zoneBox(stage, shuffle.zone);
  const symbol = stage.backOf(shuffle.zone);
  const shake = [0, -5, 5, -5, 5, 0].map((degrees) => ({ transform: `rotate(${degrees}deg)` }));
  stage.anchors
    .get(shuffle.zone)
    ?.querySelector(".cards")
    ?.animate(shake, FLIGHT_MS * 2);
  return /** @type {string[]} */ (shuffle.from).flatMap((zone) =>
    [0, 1, 2].map((n) => ({
      from: zoneBox(stage, zone),
      to,
      card: undefined,
      delay: n * STAGGER_MS,
      symbol,
    })),
  );
}

/**
 * @param {HTMLElement} layer
 * @param {{from?: DOMRect, to?: DOMRect, card?: HTMLElement, delay: number, symbol: string}} flight
 */
function fly(layer, { from, to, card, delay, symbol }) {
  if (!from?.width || !to?.width) return;
  const size = Math.max(from.width, to.width);
  const at = (/** @type {DOMRect} */ box) => {
    const [x, y] = [box.x + (box.width - size) / 2, box.y + (box.height - size * 1.4) / 2];
    return { transform: `translate(${x}px, ${y}px) scale(${box.width / size})`, opacity: 1 };
  };
  // A copy is made only when its turn comes, so that a whole deal is not built in one task.
  const waiting = layer.appendChild(el("span", { class: "card", hidden: true }));
  const takeOff = () => {
    const copy = picture(symbol);
    copy.style.setProperty("--card", `${size}px`);
    waiting.replaceWith(copy);
    const flight = copy.animate([at(from), at(to)], { duration: FLIGHT_MS, easing: EASING });
    flight.onfinish = flight.oncancel = () => copy.remove();
  };
  if (delay) setTimeout(takeOff, delay);
  else takeOff();
  card?.animate({ opacity: [0, 0] }, delay + FLIGHT_MS);
}

/**
 * @param {Stage} stage
 * @param {HTMLElement} pawn
 * @param {DOMRect} from
 * @param {string[]} route
 */
function walk(stage, pawn, from, route) {
  if (!pawn.isConnected || !from.width) return;
  const to = pawn.getBoundingClientRect();
  const stops = [from, ...route.flatMap((id) => stage.find(id)?.getBoundingClientRect() ?? [])];
  const frames = stops.map((box) => {
    const x = box.x + box.width / 2 - to.x - to.width / 2;
    const y = box.y + box.height / 2 - to.y - to.height / 2;
    return { transform: `translate(${x}px, ${y}px)`, easing: "ease-in-out" };
  });
  pawn.animate([...frames, { transform: "none" }], Math.max(FLIGHT_MS, stops.length * STEP_MS));
}

/** @param {HTMLElement | undefined} card */
function flip(card) {
  card?.firstElementChild?.animate(
    { transform: ["scaleX(0)", "none"] },
    { duration: FLIGHT_MS, easing: EASING },
  );
}

/** A "no" from something that cannot be tapped now. @param {Element} element */
export function wiggle(element) {
  const frames = [0, -6, 6, -4, 4, 0].map((degrees) => ({ transform: `rotate(${degrees}deg)` }));
  if (!calm.matches) element.firstElementChild?.animate(frames, FLIGHT_MS);
}
