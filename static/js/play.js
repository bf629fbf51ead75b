// The page behind an invite link: the lobby until the match starts, then the table.

import { config } from "./config.js";
import { Connection } from "./connection.js";
import { el } from "./dom.js";
import { Evening, onBigScreen } from "./evening/evening.js";
import { Lobby } from "./lobby/lobby.js";
import { Table } from "./table/table.js";
import { t } from "./texts.js";

const tablePath = `${config.base}/api/v1/tables/${config.code}`;
const lobbyRoot = /** @type {HTMLElement} */ (document.getElementById("lobby"));
const matchRoot = /** @type {HTMLElement} */ (document.getElementById("match"));
const offline = el("p", { class: "offline", role: "alert", hidden: true }, t("reconnecting"));
document.body.append(offline);

const lobby = new Lobby(lobbyRoot, { reconnect: () => connection.reconnect() });

const table = new Table(matchRoot, {
  move: (prompt, option, text) => {
    const frame = { type: "move", prompt, option, text };
    connection.move(frame);
  },
  back: (prompt) => connection.move({ type: "back", prompt }),
  menu: () => evening.menu(),
  next: (view) => evening.next(view),
  drawn: () => evening.drawn(),
});

/** @type {Evening} */
const evening = new Evening(table, (frame) => connection.send(frame));

const connection = new Connection(`${tablePath}/socket${onBigScreen ? "?watch" : ""}`, {
  onView(view, change) {
    // The page holds one game's texts and theme, and one invite link.
    if (view.table.game !== config.game.id || view.table.code !== config.code)
      return location.replace(`${config.base}/t/${view.table.code}${location.search}`);
    const inLobby = view.table.status === "lobby";
    lobbyRoot.hidden = !inLobby;
    matchRoot.hidden = inLobby;
    if (inLobby) lobby.show(view);
    else table.show(view, change);
    evening.show(view, change);
  },
  onError: (code) => table.refused(code),
  onStatus(online) {
    offline.hidden = online;
  },
});
