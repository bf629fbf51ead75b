// How the last match ended, for someone who comes back after the others have gone on to the next.

import { Refusal, request } from "../api.js";
import { config } from "../config.js";
import { el } from "../dom.js";
import { button } from "../evening/parts.js";
import { prefer, preference } from "../preferences.js";
import { t } from "../texts.js";

/** @import { View } from "../table/types.js" */
/** @typedef {{id: string | null, name: string, won: boolean}} Participant */

export class UnseenEnding {
  constructor() {
    this.isAsking = false;
  }

  /** @param {View} view */
  async follow({ table }) {
    if (this.isAsking || !config.me) return;
    const note = `unfinished.${config.code}.${config.me.id}`;
    const earlier = preference(note) ?? "";
    if (earlier && (earlier !== table.match || table.status === "lobby")) {
      this.isAsking = true;
      try {
        announce(earlier, (await request("GET", `/matches/${earlier}`)).players);
      } catch (error) {
        // The next view tries again, unless there is no such record.
        if (!(error instanceof Refusal && error.status === 404)) return;
      } finally {
        this.isAsking = false;
      }
    }
    const unfinished = (table.status === "playing" && table.match) || "";
    if (unfinished !== earlier) prefer(note, unfinished);
  }
}

/**
 * @param {string} match
 * @param {Participant[]} players
 */
function announce(match, players) {
  const winners = players.filter(({ won }) => won);
  const names = winners.map(({ name }) => name);
  let key = winners.length ? "ended_won_by" : "ended_no_winner";
  if (winners.some(({ id }) => id === config.me?.id)) key = "ended_you_won";
  const replay = { class: "btn plain", href: `${config.base}/matches/${match}` };
  const news = el(
    "div",
    { class: "ended", role: "alert" },
    el("p", {}, t("ended_title"), " ", t(key, { names, n: names.length })),
    el("a", replay, t("ended_replay")),
  );
  news.append(button("ended-ok", t("evening_ok"), () => news.remove(), "gold"));
  document.querySelector(".banners")?.append(news);
}
