// What a thing on the table is, in this game's own words: see docs/teaching.md.

import { config } from "../config.js";
import { hasText, t } from "../texts.js";

/** @import { Stage } from "../table/stage.js" */
/** @import { LayoutNode } from "../table/types.js" */
/** @import { Text } from "../texts.js" */

/** @typedef {{element: HTMLElement, title: string, lines: string[], face?: string}} About */

const THINGS = "[data-option], [data-action], .round, summary, .prompt, .card[data-tap], [data-id]";

/**
 * The nearest thing to `target` of which there is something to say.
 * @param {Stage} stage
 * @param {Element | null} target
 * @returns {About | null}
 */
export function about(stage, target) {
  const element = target?.closest(THINGS);
  if (!(element instanceof HTMLElement) || element.closest(".sheet, .bubble")) return null;
  const found = { element, ...describe(stage, element) };
  const lines = [...new Set(found.lines)].filter(Boolean);
  if (lines.length || found.face) return { ...found, lines };
  // A place or a face-down card with no words of its own is explained by what it lies in.
  const own = found.title.trim() ? { ...found, lines } : null;
  if (own && element.matches("button:not(.card), .piece")) return own;
  const outer = about(stage, element.parentElement);
  return outer?.lines.length || !own ? outer : own;
}

/**
 * What a finger is on. Pieces may let taps through, and a button may lie over a whole place or pile.
 * @param {Element} target
 * @param {{x: number, y: number}} finger
 */
export function seenAt(target, { x, y }) {
  const host = target.closest(THINGS);
  if (!host || host.matches(".card")) return target;
  const under = [...host.querySelectorAll(".piece, .card[data-face]")].filter((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left <= x && x <= right && top <= y && y <= bottom;
  });
  return under.pop() ?? target;
}

/**
 * The zone that holds a card.
 * @param {Stage} stage
 * @param {string} card
 */
export function zoneOf({ view }, card) {
  return Object.keys(view.zones).find((zone) => view.zones[zone]?.cards[card]);
}

/**
 * @param {Stage} stage
 * @param {HTMLElement} element
 * @returns {Omit<About, "element">}
 */
function describe(stage, element) {
  const { id, tap, face, name = "", option: optionId, action } = element.dataset;
  const { view } = stage;
  if (tap) {
    const zone = zoneOf(stage, tap) ?? "";
    const place = element.closest(".place")?.getAttribute("data-id") ?? "";
    const home = labelOf(stage, zone) ?? labelOf(stage, place);
    const where = element.closest(".hand") ? "" : caption(stage, home);
    const lines = [face ? cardHelp(face, zone) : "", ...marksOn(stage, tap), where];
    return { title: name, face, lines };
  }
  if (optionId) {
    const option = view.prompt?.options.find((each) => each.id === optionId);
    const label = option && { ...option.args, key: option.label };
    return { title: stage.say(label), lines: [caption(stage, label)] };
  }
  if (element.matches(".prompt")) {
    const tip = view.prompt && firstText([`tip_${view.prompt.say.key}`]);
    return { title: element.textContent ?? "", lines: [tip || t("about_the_prompt")] };
  }
  if (!id) {
    const control = element.matches("summary") ? "log" : action;
    const title = element.getAttribute("aria-label") ?? element.textContent ?? "";
    return { title, lines: [firstText([`about_button_${control}`])] };
  }
  if (element.matches(".seat")) {
    const isMine = element.matches(".me");
    const who = isMine ? "me" : "bot" in element.dataset ? "bot" : "person";
    const turn = "awaited" in element.dataset && !isMine ? t("about_seat_awaited") : "";
    return { title: name, lines: [t(`about_seat_${who}`), turn, ...marksOn(stage, id)] };
  }
  const lines = [caption(stage, labelOf(stage, id)), ...marksOn(stage, id)];
  // A spot is only somewhere for pieces to stand.
  return { title: element.matches(".spot") ? "" : name, lines };
}

/**
 * @param {string} face
 * @param {string} zone
 */
function cardHelp(face, zone) {
  const [kind, there] = [config.kinds[face], `help_${zone.replace(/\d/g, "")}`];
  return firstText([`${there}_${face}`, `${there}_${kind}`, there, `help_${face}`, `help_${kind}`]);
}

/** @param {string[]} keys */
function firstText(keys) {
  const key = keys.find(hasText);
  return key ? t(key) : "";
}

/**
 * @param {Stage} stage
 * @param {Text | undefined} label
 */
function caption(stage, label) {
  // The numbered texts of a bank, such as `open_3_5`, share one caption.
  const key = [label?.key, label?.key.replace(/(_\d+)+$/, "")]
    .map((name) => `about_${name}`)
    .find(hasText);
  return key ? stage.say({ ...label, key }) : "";
}

/**
 * @param {Stage} stage
 * @param {string} id
 */
function marksOn(stage, id) {
  // A badge on a card is part of the card.
  return Object.values(stage.view.pieces)
    .filter(({ kind, at }) => at === id && (kind === "mark" || stage.cards.has(id)))
    .map(({ label, text }) => caption(stage, label ?? text) || stage.say(label));
}

/**
 * The label of a piece, a zone or a place.
 * @param {Stage} stage
 * @param {string} id
 * @returns {Text | undefined}
 */
function labelOf({ view: { pieces, layout } }, id) {
  const piece = pieces[id];
  if (piece || !layout) return piece?.label ?? piece?.text;
  const nodes = [layout.top, layout.centre, ...layout.seats].flatMap(within);
  const node = nodes.find((each) => each.id === id);
  const key = node?.label ?? (node?.kind === "fan" && "hand");
  if (key) return { key };
  return nodes.flatMap(({ places = [] }) => places).find((place) => place.id === id)?.label;
}

/**
 * @param {LayoutNode[]} nodes
 * @returns {LayoutNode[]}
 */
function within(nodes) {
  return nodes.flatMap((node) => {
    const held = node.places?.flatMap((place) => place.holds ?? []);
    return [node, ...within(node.children ?? held ?? [])];
  });
}
