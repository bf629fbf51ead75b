// With every card open, everyone's hands lie where a player's own would be.

import { avatar } from "../art.js";
import { arrange, el, set } from "../dom.js";
import { t } from "../texts.js";
import { sorted } from "../table/hand.js";

/** @import { Stage } from "../table/stage.js" */

/**
 * Adds the hands to a table, if its game has any.
 * @param {Stage} stage
 * @param {HTMLElement} parent
 */
export function openHands(stage, parent) {
  const hands = (stage.view.layout?.seats ?? []).flatMap((nodes, seat) => {
    const zones = nodes.filter((node) => node.kind === "fan").map((node) => node.id);
    if (!zones.length) return [];
    const cards = el("div", { class: "spread" });
    const label = t("replay_hand", { name: stage.names[seat] });
    const browse = el(
      "button",
      { "data-browse": zones[0], "aria-label": t("look_through", { zone: label }) },
      avatar(stage.view.table.seats[seat]?.avatar ?? 0),
    );
    const element = el("div", { role: "group", "aria-label": label, title: label }, browse, cards);
    for (const zone of zones) {
      stage.anchors.get(zone)?.remove();
      stage.anchor(zone, label, element);
    }
    return { zones, cards, element };
  });
  const elements = hands.map((hand) => hand.element);
  if (hands.length)
    parent.append(el("div", { class: "open-hands", "data-count": hands.length }, elements));
  stage.drawers.push(() => {
    for (const { zones, cards } of hands) {
      // A card has one element, and the tray may be holding it.
      const held = zones
        .filter((zone) => zone !== stage.spread)
        .flatMap((zone) => sorted(stage.cardsOf(zone)).map((card) => stage.card(card, zone)));
      arrange(cards, held);
      set(cards, "--n", held.length);
    }
  });
}
