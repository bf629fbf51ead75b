// Asking the others for an undo, leaving, removing someone, and being made host.
// It is loaded apart from the page, so that an invite does not wait for it.

import { el } from "../dom.js";
import { t } from "../texts.js";
import { button } from "./parts.js";

/** @import { Child } from "../dom.js" */
/** @import { Evening } from "./evening.js" */
/** @import { TableInfo, Undo, View } from "../table/types.js" */

/**
 * @param {View} view
 * @param {Undo} undo
 * @param {(key: string, args: object) => string} say
 * @param {(frame: object) => () => void} sending
 * @returns {[string, string[], ...Child[]] | undefined}
 */
export function undoNotice({ seat: mine, table }, undo, say, sending) {
  const no = sending({ type: "undo", on: false });
  const isMine = undo.seat === mine;
  if (undo.refused_by !== null) {
    if (!isMine) return undefined;
    const words = say("undo_refused", { seat: undo.refused_by });
    return ["vote", [words], button("undo-no", t("evening_ok"), no)];
  }
  const missing = table.missing.undo ?? [];
  const isAsked = missing.some((seat) => shareDevice(table, seat, mine));
  const others = missing.filter((seat) => seat !== mine);
  const lines = [
    say("undo_asked", { seat: undo.seat }),
    undo.showed !== "nothing" && t(`undo_showed_${undo.showed}`),
    undo.rated && t("undo_unrates"),
    others.length > 0 && say("votes_missing", { seats: others, n: others.length }),
  ];
  return [
    "vote",
    lines.flatMap((line) => line || []),
    isAsked &&
      button("undo-yes", t("evening_agree"), sending({ type: "undo", request: undo.id }), "gold"),
    button("undo-no", t(isMine ? "undo_withdraw" : "undo_refuse"), no),
  ];
}

/**
 * @param {Evening} evening
 * @param {number} seat
 */
export function confirmRemoval(evening, seat) {
  const { sheets, scene } = evening.table;
  const name = scene?.stage.names[seat];
  const remove = () => {
    sheets.close();
    return evening.ask("DELETE", `/seats/${seat}`);
  };
  sheets.open(
    "removal",
    t("removal_title", { name }),
    el("p", {}, t("removal_help", { name })),
    el(
      "footer",
      {},
      button("play-on", t("evening_play_on"), () => sheets.close()),
      button("confirm", t("remove_player"), remove, ""),
    ),
  );
}

/** Says so over the lobby, the table or any sheet, until it is read or no longer true. */
export function announceHost() {
  const news = el("p", { class: "host-news", role: "alert" }, t("you_are_host"));
  news.append(button("host-ok", t("evening_ok"), () => news.remove()));
  document.querySelector(".banners")?.append(news);
}

/**
 * @param {TableInfo} table
 * @param {number} seat
 * @param {number | null} other
 */
function shareDevice({ seats }, seat, other) {
  const ownerOf = (/** @type {number} */ each) => seats[each]?.guardian ?? seats[each]?.player;
  return other !== null && ownerOf(seat) === ownerOf(other);
}
