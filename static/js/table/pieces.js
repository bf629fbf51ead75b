// Pawns, counters, badges and marks, and the glow on whatever can be tapped.

import { art, avatar } from "../art.js";
import { arrange, el, set } from "../dom.js";
import { t } from "../texts.js";
import { classes } from "./stage.js";

/** @import { Stage } from "./stage.js" */
/** @import { Piece } from "./types.js" */

export class Pieces {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    /** @type {WeakMap<HTMLElement, string>} What each element was last drawn from. */
    this.drawnFrom = new WeakMap();
    /** @type {Set<HTMLElement>} Everything that carried a piece, mark or target last time. */
    this.dressed = new Set();
  }

  draw() {
    const { stage } = this;
    const { pieces } = stage.view;
    for (const id of stage.pieces.keys()) if (!pieces[id]) stage.pieces.delete(id);
    for (const [id, piece] of Object.entries(pieces))
      if (piece.kind !== "mark") this.update(id, piece);

    /** @type {Map<HTMLElement, {standing: HTMLElement[], marks: Piece[]}>} */
    const hosts = new Map();
    const hostOf = (/** @type {HTMLElement} */ element) => {
      const host = hosts.get(element) ?? { standing: [], marks: [] };
      hosts.set(element, host);
      return host;
    };
    for (const element of [...this.dressed, ...stage.cards.values()]) hostOf(element);
    this.dressed.clear();
    for (const [id, piece] of Object.entries(pieces)) {
      const [at, element] = [stage.find(piece.at), stage.pieces.get(id)];
      if (!at) continue;
      if (element) hostOf(at).standing.push(element);
      else hostOf(at).marks.push(piece);
      this.dressed.add(at);
    }
    for (const id of [...stage.lit.keys(), ...stage.selected]) {
      const element = stage.find(id);
      if (element) this.dressed.add(element);
      if (element) hostOf(element);
    }
    for (const [element, { standing, marks }] of hosts) {
      stand(element, standing);
      set(element, "data-marks", marks.map((mark) => mark.style).join(" ") || null);
      this.light(element, marks, standing);
    }
  }

  /**
   * @param {string} id
   * @param {Piece} piece
   */
  update(id, piece) {
    const { stage } = this;
    const element =
      stage.pieces.get(id) ?? el("span", { "data-id": id }, el("span", { class: "body" }));
    stage.pieces.set(id, element);
    const looks = JSON.stringify({ ...piece, at: null });
    if (this.drawnFrom.get(element) === looks) return;
    this.drawnFrom.set(element, looks);
    const owner = piece.owner === undefined ? undefined : stage.view.table.seats[piece.owner];
    const pictured = piece.art ?? (owner && `avatar ${owner.avatar}`);
    const label = stage.say(piece.label);
    const words = stage.say(piece.text) || (piece.kind === "counter" && !pictured ? label : "");
    const name = [piece.number, label || words].filter((part) => part !== undefined).join(" ");
    const isMine = piece.owner !== undefined && piece.owner === stage.view.seat;
    element.className = classes("piece", piece.kind, isMine && "mine", piece.style);
    set(element, "data-name", name);
    set(element, "data-number", piece.number);
    set(element, "--number", typeof piece.number === "number" && piece.number);
    const body = /** @type {HTMLElement} */ (element.firstElementChild);
    set(body, "role", name ? "img" : null);
    set(body, "aria-label", name || null);
    // A picture is costly to build again, and mostly it is only the number that has changed.
    const drawn = body.querySelector(".arts");
    const arts =
      pictured &&
      (drawn?.getAttribute("data-art") === pictured
        ? drawn
        : el(
            "span",
            { class: "arts", "data-art": pictured },
            piece.art?.split(" ").map((symbol) => art(symbol)) ?? avatar(owner?.avatar ?? 0),
          ));
    const parts = [
      arts,
      piece.number !== undefined && el("b", { class: "number" }, piece.number),
      words && el("span", { class: "words" }, words),
    ];
    arrange(
      body,
      parts.flatMap((part) => part || []),
    );
  }

  /**
   * A card is its own button. Anything else gets one laid over it while it can be tapped.
   * @param {HTMLElement} element
   * @param {Piece[]} marks
   * @param {HTMLElement[]} standing
   */
  light(element, marks, standing) {
    const { stage } = this;
    const isCard = "tap" in element.dataset;
    const id = element.dataset.tap ?? element.dataset.id ?? "";
    const option = stage.lit.get(id);
    const selected = stage.selected.includes(id);
    let button = isCard ? element : element.querySelector(":scope > .target");
    if (!isCard && !option && !selected) return button?.remove();
    button ??= element.appendChild(
      el("button", { type: "button", class: "target", "data-tap": id }),
    );
    if (!(button instanceof HTMLElement)) return;
    button.classList.toggle("lit", Boolean(option));
    set(button, "data-style", option?.style);
    set(button, "aria-pressed", selected && "true");
    set(button, "aria-disabled", !option && !selected && "true");
    set(button, "tabindex", option || selected || element.closest(".hand, .tray") ? null : -1);
    const place = isCard ? element.closest(".place, .slot") : null;
    const where = place instanceof HTMLElement && t("on_place", { place: place.dataset.name });
    const name = [element.dataset.name, where, ...marks.map((mark) => stage.say(mark.label))];
    if (isCard) name.push(...wordsFor(standing));
    set(button, "aria-label", name.filter(Boolean).join(", "));
  }
}

/**
 * A button's label hides what is inside it, so a card must name its pieces, and read out what is
 * printed on them.
 * @param {HTMLElement[]} pieces
 */
function wordsFor(pieces) {
  const names = pieces.map((piece) => piece.dataset.name);
  const printed = pieces
    .flatMap((piece) => [...piece.querySelectorAll(".number, .words")])
    .map((part) => part.textContent)
    .join(" ");
  return names.includes(printed) ? names : [...names, printed];
}

/**
 * @param {HTMLElement} host
 * @param {HTMLElement[]} pieces
 */
function stand(host, pieces) {
  let group = host.querySelector(":scope > .pieces");
  if (!pieces.length) return group?.remove();
  group ??= host.appendChild(el("span", { class: "pieces" }));
  arrange(group, pieces);
  const pawns = pieces.filter((piece) => piece.classList.contains("pawn")).length;
  if (group instanceof HTMLElement) set(group, "data-pawns", pawns);
}
