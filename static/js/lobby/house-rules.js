// The game's house rules: folded away for the host, and listed for the others when any is on.

import { request } from "../api.js";
import { config } from "../config.js";
import { el, fill } from "../dom.js";
import { whenChanged } from "../evening/parts.js";
import { houseRuleList, houseRulesOn, rememberHouseRules } from "../site/house-rules.js";
import { t } from "../texts.js";
import { optionRow } from "./options.js";
import { isHost } from "./seats.js";

/** @import { Lobby, LobbyView } from "./lobby.js" */

export class HouseRules {
  /** @param {Lobby} lobby */
  constructor(lobby) {
    this.problem = el("p", { class: "problem", role: "alert" });
    this.rows = config.game.options
      .filter((option) => option.house_rule)
      .map((option) =>
        optionRow(option, (value) =>
          lobby.attempt(() => choose({ [option.name]: value }), this.problem),
        ),
      );
    this.summary = el("summary", { "data-action": "house-rules" });
    this.controls = el(
      "details",
      { class: "lobby-panel lobby-house-rules" },
      this.summary,
      el(
        "div",
        {},
        el("small", {}, t("lobby_house_rules_help")),
        this.rows.map(({ row }) => row),
        this.problem,
      ),
    );
    this.list = el("div", { class: "lobby-panel" });
    this.redraw = whenChanged();
  }

  /** @param {LobbyView} view */
  show(view) {
    const { options } = view.table;
    const n = houseRulesOn(options).length;
    this.controls.hidden = !isHost(view) || !this.rows.length;
    this.list.hidden = isHost(view) || !n;
    for (const row of this.rows) row.show(options);
    this.redraw(options, () => {
      fill(this.summary, t(n ? "lobby_house_rules_on" : "lobby_house_rules", { n }));
      fill(this.list, houseRuleList(options));
    });
  }
}

/** @param {import("../site/house-rules.js").Options} options */
async function choose(options) {
  const table = await request("PATCH", `/tables/${config.code}`, { options });
  rememberHouseRules(table.options);
}
