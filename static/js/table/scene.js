// Builds a table's elements from its layout, once a match.

import { el, set } from "../dom.js";
import { t } from "../texts.js";
import { Board } from "./board.js";
import { hand } from "./hand.js";
import { seatRivals, seat } from "./seats.js";
import { classes } from "./stage.js";
import { fan, pile, row } from "./zones.js";

/** @import { Stage } from "./stage.js" */
/** @import { Layout, LayoutNode } from "./types.js" */

/**
 * @param {Stage} stage
 * @param {Layout} layout
 */
export function buildScene(stage, layout) {
  const mine = stage.view.seat;
  const filling = largestBoard(layout.centre);

  /**
   * @param {LayoutNode} node
   * @returns {HTMLElement}
   */
  function build(node) {
    if (node.back) stage.backs.set(node.id, node.back);
    if (node.kind === "pile") return pile(stage, node);
    if (node.kind === "row") return row(stage, node);
    if (node.kind === "fan") return fan(stage, node);
    if (node.kind === "board") return new Board(stage, node, node === filling, build).element;
    if (node.kind === "spot")
      return stage.anchor(node.id, t("here"), el("div", { class: classes("spot", node.style) }));
    const fills = filling && within([node]).includes(filling);
    const style = classes("box", node.down && "down", fills && "fills", node.style);
    return el("div", { class: style }, node.children?.map(build));
  }

  const held =
    mine === null ? [] : (layout.seats[mine] ?? []).filter((node) => node.kind === "fan");
  for (const node of held) if (node.back) stage.backs.set(node.id, node.back);
  const seats = layout.seats.map((nodes, number) => {
    const drawn = nodes.filter((node) => (number === mine ? !held.includes(node) : !node.private));
    return seat(
      stage,
      number,
      drawn.map((node) => ({ element: build(node), isFan: node.kind === "fan" })),
    );
  });
  const content = el(
    "div",
    { class: classes("content", filling && "fills") },
    layout.centre.map(build),
  );
  const centre = el("div", { class: "centre" }, content);
  if (!filling) stage.fitters.push(shrinkToFit(centre, content));
  return {
    head: el(
      "div",
      { class: "head" },
      layout.top.length > 0 && el("div", { class: "top" }, layout.top.map(build)),
      seatRivals(seats, mine),
    ),
    centre,
    me: mine === null ? undefined : seats[mine],
    hand: held.length
      ? hand(
          stage,
          held.map((node) => node.id),
        )
      : undefined,
  };
}

/**
 * @param {LayoutNode[]} nodes
 * @returns {LayoutNode[]}
 */
function within(nodes) {
  return nodes.flatMap((node) => [node, ...within(node.children ?? [])]);
}

/** @param {LayoutNode[]} nodes */
function largestBoard(nodes) {
  const size = (/** @type {LayoutNode} */ node) =>
    node.grows ? Infinity : (node.places?.length ?? 0);
  return within(nodes)
    .filter((node) => node.kind === "board")
    .sort((a, b) => size(b) - size(a))[0];
}

/**
 * Scales the middle of the table down when it outgrows its room. It grows back only when the
 * room changes, so that the table does not breathe with every card.
 * @param {HTMLElement} room
 * @param {HTMLElement} content
 */
function shrinkToFit(room, content) {
  let scale = 1;
  const fit = () => {
    for (let tries = 0; tries < 3 && room.clientHeight; tries++) {
      const ratio = Math.min(
        room.clientWidth / content.offsetWidth,
        room.clientHeight / content.offsetHeight,
      );
      if (!(ratio < 1)) return;
      scale = Math.max(0.4, scale * ratio * 0.99);
      set(content, "--fit", scale);
    }
  };
  new ResizeObserver(() => {
    set(content, "--fit", (scale = 1));
    fit();
  }).observe(room);
  return fit;
}
