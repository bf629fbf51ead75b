// The evening's part of the table's menu: the match, the people, and the host's settings.

import { avatar } from "../art.js";
import { config } from "../config.js";
import { el, set } from "../dom.js";
import { playerAt } from "../names.js";
import { houseRuleList } from "../site/house-rules.js";
import { t } from "../texts.js";
import { button, loadCompany } from "./parts.js";
import { bigScreenLink } from "./screen.js";

/** @import { Evening } from "./evening.js" */
/** @import { Sitter, View } from "../table/types.js" */

/**
 * @param {Evening} evening
 * @param {View} view
 */
export function menuItems(evening, view) {
  const { seat: mine, table } = view;
  const { sheets } = evening.table;
  const playing = mine !== null && table.status === "playing" && !table.resigned.includes(mine);
  const mayLeave = mine !== null && !playing && table.host !== null && !table.seats[mine]?.guardian;
  const confirmResigning = () =>
    sheets.open(
      "resign",
      t("evening_resign"),
      el("p", {}, t("resign_help")),
      el(
        "footer",
        {},
        button("play-on", t("evening_play_on"), () => sheets.close()),
        button(
          "confirm",
          t("evening_resign"),
          sending(evening, { type: "resign", match: table.match }),
          "",
        ),
      ),
    );
  const openHouse = () => sheets.open("house-sheet", t("evening_house"), evening.house.element);
  const people = table.seats.map(
    (sitter, seat) => sitter?.player && seat !== mine && person(evening, view, sitter, seat),
  );
  return [
    houseRuleList(table.options),
    el(
      "div",
      { class: "menu-buttons" },
      playing && [
        table.house.undo &&
          button("undo", t("evening_undo"), sending(evening, { type: "undo", ask: true })),
        !table.tournament &&
          button("pause", t("evening_pause"), sending(evening, { type: "pause" })),
        button("resign", t("evening_resign"), confirmResigning),
        !table.tournament &&
          button("abandon", t("evening_abandon"), sending(evening, { type: "abandon" })),
      ],
      mayLeave && button("leave-table", t("leave_table"), () => evening.leave()),
      !evening.house.element.hidden && button("house", t("evening_house"), openHouse),
      bigScreenLink(),
      evening.talk.reporting.inMenu,
    ),
    people.some(Boolean) && el("ul", { class: "company" }, people),
  ];
}

/**
 * @param {Evening} evening
 * @param {View} view
 * @param {Sitter} sitter
 * @param {number} seat
 */
function person(evening, { seat: mine, table }, sitter, seat) {
  const { talk } = evening;
  const player = playerAt(table, seat) ?? "";
  const mute = button("mute", t("mute_player"), () => {
    talk.mute(player, !talk.muted.has(player));
    set(mute, "aria-pressed", String(talk.muted.has(player)));
  });
  set(mute, "aria-pressed", String(talk.muted.has(player)));
  const holdsUp =
    mine !== null &&
    !table.resigned.includes(mine) &&
    table.status === "playing" &&
    !sitter.present &&
    !table.house.slow &&
    ![...table.stand_ins, ...table.resigned].includes(seat);
  const mayHost = mine !== null && mine === table.host && sitter.present && !sitter.guardian;
  const mayRemove = mine !== null && mine === table.host && sitter.guardian !== config.me?.id;
  const remove = async () => (await loadCompany()).confirmRemoval(evening, seat);
  const makeHost = () => {
    evening.table.sheets.close();
    return evening.ask("PATCH", "", { host: seat });
  };
  return el(
    "li",
    {},
    avatar(sitter.avatar),
    el("bdi", {}, evening.table.scene?.stage.names[seat] ?? sitter.name),
    el(
      "span",
      { class: "person-buttons" },
      holdsUp &&
        button("stand-in", t("let_bot_play"), sending(evening, { type: "stand_in", seat })),
      mayHost && button("make-host", t("make_host"), makeHost),
      table.house.chat && mute,
      mayRemove && button("remove-player", t("remove_player"), remove),
    ),
  );
}

/**
 * @param {Evening} evening
 * @param {object} frame
 */
function sending(evening, frame) {
  return () => {
    evening.table.sheets.close();
    evening.send(frame);
  };
}
