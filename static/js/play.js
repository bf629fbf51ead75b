// The page behind an invite link: the lobby until the match starts, then the table.

import { request } from "./api.js";
import { config } from "./config.js";
import { Connection } from "./connection.js";
import { el } from "./dom.js";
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
  rematch: () =>
    request("POST", `/tables/${config.code}/start`).catch((error) => table.refused(error.code)),
});

const connection = new Connection(`${tablePath}/socket`, {
  onView(view, change) {
    // The page holds one game's texts and theme.
    if (view.table.game !== config.game.id) return location.reload();
    const inLobby = view.table.status === "lobby";
    lobbyRoot.hidden = !inLobby;
    matchRoot.hidden = inLobby;
    if (inLobby) lobby.show(view);
    else table.show(view, change);
  },
  onError: (code) => table.refused(code),
  onStatus(online) {
    offline.hidden = online;
  },
});
