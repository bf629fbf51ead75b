// The log, which repeats in words what the table showed, and the shouts that flash on the table.

import { art, icon } from "../art.js";
import { el, fill } from "../dom.js";
import { t } from "../texts.js";
import { cheapest, costOfCovering } from "./covering.js";

/** @import { Stage } from "./stage.js" */
/** @import { Text } from "../texts.js" */

const MOST_LINES = 60;
const SHOUT_MS = 2400;
const MOST_SHOUTS = 2;
const SHOUT_MARGIN_PX = 28;
/** How bad it is for my own shout to cover a pixel of each, and by how many pixels it may rise. */
const WORTH = new Map([
  [".prompt, .lit, .actions > *", 6],
  [".seat.me :is(.zone, .piece)", 3],
  [".centre :is([data-face], .piece, .caption)", 1],
]);
const LIFTS_PX = [0, 20, 40, 60, 80];

export class Log {
  constructor() {
    this.lines = el("ol", { tabindex: 0, "aria-label": t("log") });
    this.panel = el("div", { class: "panel" }, this.lines);
    this.element = el(
      "details",
      { class: "log", ontoggle: () => this.toggled() },
      el(
        "summary",
        { "aria-label": t("log") },
        icon("talk"),
        el("span", {}, t("log")),
        icon("fold"),
      ),
      this.panel,
    );
    const roomy = matchMedia("(min-aspect-ratio: 5/4) and (min-height: 620px)");
    roomy.onchange = () => (this.element.open = roomy.matches);
    this.element.open = roomy.matches;
    /** Read out by a screen reader even while the log is folded. */
    this.announcer = el("div", { class: "visually-hidden", "aria-live": "polite" });
    this.latest = "";
    this.behind = false;
  }

  /**
   * @param {Stage} stage
   * @param {Text[]} texts
   * @param {boolean} afresh Whether these are the whole log, and old news.
   */
  add(stage, texts, afresh) {
    if (afresh) fill(this.lines);
    if (!texts.length) return;
    const said = texts.map((text) => stage.say(text));
    texts.forEach((text, index) => {
      const card = [text.card ?? []].flat()[0];
      this.lines.append(el("li", { "data-card": card }, el("span", {}, said[index])));
    });
    while (this.lines.children.length > MOST_LINES) this.lines.firstElementChild?.remove();
    this.latest = said[said.length - 1] ?? "";
    if (!afresh) this.announcer.textContent = said.join(". ");
    this.behind = true;
  }

  toggled() {
    this.behind = true;
    this.keepUp();
  }

  /** Gives new lines their pictures and scrolls to them, if anyone can see it. */
  keepUp() {
    if (!this.behind || !this.element.open) return;
    this.behind = false;
    for (const line of this.lines.querySelectorAll("[data-card]")) {
      line.prepend(art(line.getAttribute("data-card") ?? ""));
      line.removeAttribute("data-card");
    }
    this.lines.scrollTop = this.lines.scrollHeight;
  }
}

/**
 * Flashes words on the seat that they are about, or in the middle of the table.
 * @param {Stage} stage
 * @param {HTMLElement} layer
 * @param {string} words
 * @param {number | undefined} seat
 * @param {string} [look]
 */
export function shout(stage, layer, words, seat, look = "") {
  const anchor = stage.anchors.get(`seat${seat}`);
  // A theme may not draw the portrait, or the seat at all.
  const box = [anchor?.querySelector(".portrait"), anchor]
    .map((part) => part?.getBoundingClientRect())
    .find((each) => each?.width);
  const x = box ? box.x + box.width / 2 : innerWidth / 2;
  const y = box ? Math.max(box.y + box.height / 2, SHOUT_MARGIN_PX) : innerHeight * 0.36;
  // A seat's new shout takes the place of its last, and the oldest of the others makes way.
  layer.querySelector(`.shout[data-seat="${seat}"]`)?.remove();
  for (const old of [...layer.querySelectorAll(".shout")].reverse().slice(MOST_SHOUTS - 1))
    old.remove();
  // Moved back by as much of its width as it is across the screen, it fits without being measured.
  const place = {
    "--at-x": `${x}px`,
    "--at-y": `${y}px`,
    "--shift": `${(-100 * x) / innerWidth}%, -50%`,
  };
  const bubble = el("b", { class: `shout ${look}`, "data-seat": String(seat), ...place }, words);
  layer.append(bubble);
  if (seat === stage.view.seat) lift(bubble, layer, x, y);
  setTimeout(() => bubble.remove(), SHOUT_MS);
}

/**
 * My portrait is among the things that I play with, so my shout rises clear of them.
 * @param {HTMLElement} bubble
 * @param {HTMLElement} layer
 * @param {number} x
 * @param {number} y
 */
function lift(bubble, layer, x, y) {
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const costOf = costOfCovering(layer.parentElement ?? layer, WORTH);
  const left = x - (width * x) / innerWidth;
  const by = cheapest(LIFTS_PX, (px) =>
    costOf(new DOMRect(left, y - px - height / 2, width, height)),
  );
  bubble.style.setProperty("--at-y", `${y - by}px`);
}
