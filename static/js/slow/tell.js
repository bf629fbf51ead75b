// "Tell Nonno": a ready message with the link, for whoever the table waits for.

import { config } from "../config.js";
import { el, fill } from "../dom.js";
import { button, whenChanged } from "../evening/parts.js";
import { t } from "../texts.js";

/** @import { Table } from "../table/table.js" */
/** @import { View } from "../table/types.js" */

/**
 * The other people whose move it is, while the viewer has nothing to do.
 * @param {View} view
 */
export function awaitedPeople({ seat: mine, table, waiting, prompt }) {
  if (prompt || mine === null || table.status !== "playing" || table.paused !== null) return [];
  const byBot = [...table.stand_ins, ...table.resigned];
  const seats = waiting && !waiting.closes_in ? waiting.seats : [];
  return seats.flatMap((seat) => {
    const sitter = table.seats[seat];
    return sitter?.player && seat !== mine && !byBot.includes(seat) ? sitter : [];
  });
}

export class Tell {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.element = el("span", { class: "tell" });
    this.redraw = whenChanged();
    table.line.element.append(this.element);
  }

  /** @param {View | null} view */
  show(view) {
    const away = view ? awaitedPeople(view).filter(({ present }) => !present) : [];
    const names = away.map(({ name }) => name);
    this.redraw(names, () => {
      const label = names.length > 1 ? t("tell_several") : t("tell_one", { name: names[0] });
      fill(this.element, names.length > 0 && button("tell", label, () => this.send(names, label)));
      this.table.sheets.close("tell-sheet");
    });
  }

  /**
   * @param {string[]} names
   * @param {string} title
   */
  send(names, title) {
    const words = t("tell_message", { names, n: names.length, game: config.game.name });
    const text = `${words} ${config.invite}`;
    // Plain http has no share sheet. Closing one rejects, and is no fault.
    if (!("share" in navigator)) return this.openSheet(title, text);
    navigator
      .share({ text })
      .catch((error) => error.name === "AbortError" || this.openSheet(title, text));
  }

  /**
   * @param {string} title
   * @param {string} text
   */
  openSheet(title, text) {
    const body = encodeURIComponent(text);
    const ways = [
      ["WhatsApp", `https://wa.me/?text=${body}`],
      [t("tell_sms"), `sms:?&body=${body}`],
      [t("tell_email"), `mailto:?subject=${encodeURIComponent(config.game.name)}&body=${body}`],
    ];
    const field = el("textarea", { readonly: true, rows: 4, "aria-label": t("tell_label") }, text);
    const copy = button("copy", t("tell_copy"), () => {
      // Plain http has no clipboard API either.
      field.focus();
      field.setSelectionRange(0, text.length);
      fill(copy, t(document.execCommand("copy") ? "lobby_copied" : "lobby_copy_by_hand"));
    });
    const links = ways.map(([name, href = ""]) => {
      const target = href.startsWith("https:") ? "_blank" : null;
      return el("a", { class: "btn plain", href, target, rel: "noreferrer" }, name);
    });
    this.table.sheets.open(
      "tell-sheet",
      title,
      el("p", {}, t("tell_help")),
      field,
      el("div", { class: "menu-buttons" }, links, copy),
    );
  }
}
