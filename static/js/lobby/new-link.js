// The page holds one invite link, so it loads again when that is replaced, and then shows it.

import { config } from "../config.js";
import { el } from "../dom.js";
import { t } from "../texts.js";
import { invitePanel } from "./invite.js";
import { isHost } from "./seats.js";

/** @import { Sheets } from "../table/sheet.js" */
/** @import { LobbyView } from "./lobby.js" */

const MARK = "#new-link";

/** Where the table is now. @param {LobbyView} view */
export function addressOf(view) {
  const isNew = view.table.code !== config.code && isHost(view);
  return `${config.base}/t/${view.table.code}${location.search}${isNew ? MARK : ""}`;
}

/**
 * Call it once a view is drawn.
 * @param {LobbyView} view
 * @param {HTMLElement | undefined} inLobby The lobby's invite, if that is on show.
 * @param {Sheets} sheets
 */
export function showNewLink(view, inLobby, sheets) {
  if (location.hash !== MARK) return;
  history.replaceState(null, "", location.pathname + location.search);
  const panel = inLobby ?? invitePanel();
  panel.querySelector("h2")?.replaceChildren(t("lobby_new_link"));
  panel.querySelector("small")?.replaceWith(el("small", {}, t("lobby_new_link_help")));
  if (panel !== inLobby) sheets.open("new-link", t("lobby_link"), panel);
  else panel.scrollIntoView({ block: "center" });
  panel.querySelector("button")?.focus({ preventScroll: true });
}
