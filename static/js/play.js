// The page behind an invite link: the lobby until the match starts, then the table.

import { config } from "./config.js";
import { Curtain, passButtons } from "./device/curtain.js";
import { Device } from "./device/device.js";
import { el } from "./dom.js";
import { Evening, onBigScreen } from "./evening/evening.js";
import { Lobby } from "./lobby/lobby.js";
import { Table } from "./table/table.js";
import { t } from "./texts.js";

const tablePath = `${config.base}/api/v1/tables/${config.code}`;
const lobbyRoot = /** @type {HTMLElement} */ (document.getElementById("lobby"));
const matchRoot = /** @type {HTMLElement} */ (document.getElementById("match"));
const offline = el("p", { class: "offline", role: "alert", hidden: true }, t("reconnecting"));
const curtain = new Curtain(() => {
  device.reveal();
  table.keyboard.rest();
});
document.body.append(curtain.element, offline);

const lobby = new Lobby(lobbyRoot, { reconnect: () => device.owner.connection.reconnect() });

const table = new Table(matchRoot, {
  move: (prompt, option, text) => {
    const frame = { type: "move", prompt, option, text };
    device.move(frame);
  },
  back: (prompt) => device.move({ type: "back", prompt }),
  menu: () => [...passButtons(device), ...evening.menu()],
  next: (view) => evening.next(view),
  drawn: () => evening.drawn(),
});

/** @type {Evening} */
const evening = new Evening(table, (frame) => device.send(frame));

/** @type {Device} */
const device = new Device(`${tablePath}/socket${onBigScreen ? "?watch" : ""}`, {
  onView(view, change) {
    // The page holds one game's texts and theme, and one invite link.
    if (view.table.game !== config.game.id || view.table.code !== config.code)
      return location.replace(`${config.base}/t/${view.table.code}${location.search}`);
    const inLobby = view.table.status === "lobby";
    curtain.hide();
    lobbyRoot.hidden = !inLobby;
    matchRoot.hidden = inLobby;
    if (inLobby) lobby.show(view);
    else table.show(view, change);
    evening.show(view, change);
  },
  onCurtain(next) {
    table.clear();
    table.alerts.notice(next, []);
    lobbyRoot.hidden = matchRoot.hidden = true;
    curtain.show(next);
  },
  isBusy: () => Boolean(table.sheets.current),
  onError: (code) => table.refused(code),
  onStatus(online) {
    offline.hidden = online;
  },
});
