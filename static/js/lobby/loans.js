// Asking for an absent person's seat, and the table's answer. Loaded only when there may be one.

import { explain, introduce, Refusal, request } from "../api.js";
import { icon } from "../art.js";
import { config } from "../config.js";
import { el, fill, set } from "../dom.js";
import { button, whenChanged } from "../evening/parts.js";
import { namesOf } from "../names.js";
import { remember, remembered } from "../preferences.js";
import { dropToClearSpot } from "../table/clear-spot.js";
import { t } from "../texts.js";
import { absentLoner, seatsToAskFor } from "./absent.js";

/** @import { Child } from "../dom.js" */
/** @import { LobbyView } from "./lobby.js" */
/** @typedef {LobbyView["table"]["loans"][number]} Loan */
/** @typedef {{kind: string, words: string[], buttons: Child[], closes?: string}} Panel */

const LOANS = `/tables/${config.code}/loans`;
/** The matches in which an owner has read that their seat was lent. */
const READ = "read-loans";

export class Loans {
  /** @param {() => void} reconnect */
  constructor(reconnect) {
    this.reconnect = reconnect;
    this.view = /** @type {LobbyView} */ ({});
    this.closed = new Set(remembered(READ));
    this.busy = false;
    this.problem = el("p", { class: "problem", role: "alert" });
    this.element = el("section", { class: "loans", "aria-live": "polite" });
    this.redraw = whenChanged();
    document.body.append(this.element);
    addEventListener("resize", () => dropToClearSpot(this.element));
  }

  /** @param {LobbyView} view */
  show(view) {
    this.view = view;
    const panel = view.seat === null ? this.forVisitor(view) : this.forSeated(view);
    const shown = panel && !this.closed.has(panel.closes ?? "") ? panel : null;
    set(this.element, "data-kind", shown?.kind);
    const labels = shown?.buttons.map((each) => each instanceof Node && each.textContent);
    this.redraw([shown?.kind, shown?.words, shown?.closes, labels, view.table.loans], () => {
      fill(this.problem);
      fill(this.element, shown && this.parts(shown));
      dropToClearSpot(this.element);
    });
  }

  /** @param {Panel} panel */
  parts({ kind, words: [title, ...more], buttons, closes }) {
    const close = () => {
      this.closed.add(closes ?? "");
      if (kind === "back") remember(READ, closes ?? "");
      this.show(this.view);
    };
    const cross = { "data-action": "close-loans", "aria-label": t("close"), onclick: close };
    return [
      el("p", {}, title, more.length > 0 && el("small", {}, more.join(" "))),
      closes && el("button", cross, icon("close")),
      el("div", { class: "lobby-buttons" }, buttons),
      this.problem,
    ];
  }

  /**
   * @param {LobbyView} view
   * @returns {Panel | null}
   */
  forVisitor({ table }) {
    const names = namesOf(table.seats);
    const mine = table.loans.find(({ player }) => player === config.me?.id);
    if (mine?.stage === "asked") {
      const who = mine.missing.map((seat) => names[seat]);
      const waiting = who.length ? t("loan_waiting", { who }) : t("loan_nobody_here");
      const stop = button("stop-asking", t("loan_stop"), () => this.send("DELETE"));
      const words = [t("loan_asked", { name: names[mine.seat] }), waiting];
      return { kind: "asked", words, buttons: [stop] };
    }
    const buttons = seatsToAskFor(table).map((seat) => {
      const isThem = !config.me || config.me.name === table.seats[seat]?.name;
      const label = t(isThem ? "loan_i_am" : "loan_play_for", { name: names[seat] });
      return button("ask-for-seat", label, () => this.ask(seat), "gold");
    });
    if (mine?.stage === "refused" || mine?.stage === "returned") {
      const words = [t(`loan_${mine.stage}`, { name: names[mine.seat] })];
      return { kind: mine.stage, words, buttons, closes: mine.stage };
    }
    const loner = absentLoner(table);
    if (loner && (!config.me || config.me.name === loner.name))
      return waysBack(loner.name, buttons);
    const words = [t("loan_offer"), t("loan_offer_help")];
    return buttons.length ? { kind: "offer", words, buttons, closes: "offer" } : null;
  }

  /**
   * @param {LobbyView} view
   * @returns {Panel | null}
   */
  forSeated({ seat: mine, table }) {
    const names = namesOf(table.seats);
    const asked = table.loans.find(({ missing }) => missing.includes(mine ?? -1));
    if (asked) {
      const about = { name: names[asked.seat], asker: asked.name };
      const isThem = asked.name === table.seats[asked.seat]?.name;
      const words = [t(isThem ? "loan_claims" : "loan_wishes", about), t("loan_check", about)];
      if (asked.rated) words.push(t("loan_rated"));
      const answer = (/** @type {boolean} */ agree) => () =>
        this.send("PUT", `/${asked.player}`, { agree });
      const yes = button("grant-seat", t("loan_yes"), answer(true), "gold");
      const no = button("refuse-seat", t("loan_no"), answer(false));
      return { kind: "vote", words, buttons: [yes, no] };
    }
    const here = table.loans.filter(({ seat }) => seat === mine);
    const name = names[mine ?? -1];
    const isBorrower = here.some(({ stage }) => stage === "granted");
    if (isBorrower) {
      const words = [t("loan_granted", { name }), t("loan_granted_help", { name })];
      return { kind: "granted", words, buttons: [], closes: "granted" };
    }
    if (!here.some(({ stage }) => stage === "returned")) return null;
    return { kind: "back", words: [t("loan_back")], buttons: [], closes: table.match ?? "back" };
  }

  /** @param {number} seat */
  ask(seat) {
    this.closed.clear();
    return this.attempt(async () => {
      if (!config.me) {
        // Private, since nobody was asked, and the name may be a child's.
        await introduce(this.view.table.seats[seat]?.name ?? "", null, true).catch((error) => {
          if (!(error instanceof Refusal && error.code === "already_known")) throw error;
        });
        this.reconnect();
      }
      await request("POST", LOANS, { seat });
    });
  }

  /**
   * @param {string} method
   * @param {string} [path]
   * @param {object} [body]
   */
  send(method, path = "", body) {
    return this.attempt(() => request(method, LOANS + path, body));
  }

  /** @param {() => Promise<unknown>} task */
  async attempt(task) {
    if (this.busy) return;
    this.busy = true;
    fill(this.problem);
    await task().catch((error) => fill(this.problem, explain(error)));
    this.busy = false;
  }
}

/**
 * What is left to someone whose seat nobody can grant.
 * @param {string} name
 * @param {Child[]} childrensSeats These can still be asked for.
 * @returns {Panel}
 */
function waysBack(name, childrensSeats) {
  const link = (
    /** @type {string} */ look,
    /** @type {string} */ path,
    /** @type {string} */ key,
  ) => el("a", { class: `btn ${look}`, href: config.base + path }, t(key));
  const buttons = [
    link("plain", "/me/recover", "loan_use_code"),
    link("gold", `/games/${config.game.id}`, "loan_new_match"),
    ...childrensSeats,
  ];
  const words = [t("loan_alone", { name }), t("loan_alone_help")];
  return { kind: "offer", words, buttons, closes: "offer" };
}
