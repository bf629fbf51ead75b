// What holds the match up, said over the table with the button that gets it going again.

import { el, fill, set } from "../dom.js";
import { dropToClearSpot } from "../table/clear-spot.js";
import { t } from "../texts.js";
import { button, loadCompany, whenChanged } from "./parts.js";

/** @import { Child } from "../dom.js" */
/** @import { Table } from "../table/table.js" */
/** @import { View } from "../table/types.js" */

export class Notice {
  /**
   * @param {Table} table
   * @param {(frame: object) => void} send
   */
  constructor(table, send) {
    this.table = table;
    this.send = send;
    this.element = el("div", { class: "holdup", role: "status" });
    this.redraw = whenChanged();
    /** @type {import("../tournament/table.js").RoundTable | null} At a tournament's table. */
    this.round = null;
    /** @type {Awaited<ReturnType<typeof loadCompany>> | null} */
    this.company = null;
    /** @type {View | null} */
    this.view = null;
    table.root.append(this.element);
    addEventListener("resize", () => this.place());
  }

  place() {
    if (this.element.dataset.kind === "vote") dropToClearSpot(this.element);
  }

  /** @param {View} view */
  show(view) {
    const { table } = (this.view = view);
    if (!this.company && table.status === "playing") this.load();
    const stage = this.table.scene?.stage;
    const byBot = [...table.stand_ins, ...table.resigned, ...table.left.map(({ seat }) => seat)];
    table.seats.forEach((_, seat) => {
      const name = stage?.find(`seat${seat}`)?.querySelector(".name");
      if (name instanceof HTMLElement)
        set(name, "data-stand-in", byBot.includes(seat) && t("evening_bot"));
    });
    const [kind, words, ...buttons] =
      (table.status === "playing" && (this.round?.holdup(view) ?? this.holdup(view))) || [];
    set(this.element, "data-kind", kind);
    const home = ["away", "resigned", "removed"].includes(kind ?? "")
      ? this.table.line.element
      : this.table.root;
    if (this.element.parentElement !== home) home.append(this.element);
    const [first, ...details] = [words ?? []].flat();
    const mayAct = view.seat !== null && !table.resigned.includes(view.seat);
    this.redraw([words, buttons.map(Boolean), mayAct, table.undo?.id], () => {
      fill(
        this.element,
        first &&
          el(
            "p",
            {},
            first,
            details.map((line) => el("small", {}, line)),
          ),
        mayAct && buttons,
      );
      this.table.later.add(() => this.place());
    });
  }

  /** Ahead of need, since a vote must show at once. A failure is tried again at the next view. */
  async load() {
    const company = await loadCompany().catch(() => null);
    if (!company || this.company) return;
    this.company = company;
    if (this.view?.table.undo) this.show(this.view);
  }

  /**
   * @param {View} view
   * @returns {[string, string | string[], ...Child[]] | undefined} Its kind, its words and its buttons.
   */
  holdup(view) {
    const { seat: mine, table, waiting, prompt, removed } = view;
    const say = (/** @type {string} */ key, /** @type {object} */ args) =>
      this.table.scene?.stage.say({ key, ...args }) ?? "";
    const sending = (/** @type {object} */ frame) => () => this.send(frame);
    if (removed) return ["removed", t("you_were_removed")];
    const out = mine !== null && table.resigned.includes(mine);
    const undo = table.undo && !out && this.company?.undoNotice(view, table.undo, say, sending);
    if (undo) return undo;
    if (table.paused !== null) {
      const resume = button(
        "resume",
        t("evening_resume"),
        sending({ type: "pause", on: false }),
        "gold",
      );
      return ["paused", say("paused_by", { seat: table.paused }), resume];
    }
    if (table.abandon.length && !out) {
      const words = say("would_abandon", { seats: table.abandon, n: table.abandon.length });
      const refuse = button(
        "play-on",
        t("evening_play_on"),
        sending({ type: "abandon", on: false }),
      );
      const seats = (table.missing.abandon ?? []).filter((seat) => seat !== mine);
      const missing = seats.length ? [say("votes_missing", { seats, n: seats.length })] : [];
      if (mine !== null && table.abandon.includes(mine))
        return ["vote", [t("abandon_proposed"), ...missing], refuse];
      return [
        "vote",
        [words, ...missing],
        button("agree", t("evening_agree"), sending({ type: "abandon" })),
        refuse,
      ];
    }
    const byBot = [...table.stand_ins, ...table.resigned];
    const seat = (waiting && !waiting.closes_in ? waiting.seats : []).find(
      (each) => !table.seats[each]?.present && !byBot.includes(each),
    );
    // Not while this player has a choice to make: it would cover their prompt.
    if (seat !== undefined && !prompt && !out && !table.house.slow) {
      const handOver = button("stand-in", t("let_bot_play"), sending({ type: "stand_in", seat }));
      return ["away", say("is_away", { seat }), handOver];
    }
    return out ? ["resigned", t("you_resigned")] : undefined;
  }
}
