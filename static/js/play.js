// The page behind an invite link: the lobby until the match starts, then the table.

import { Absence } from "./absence.js";
import { Banners } from "./banners.js";
import { config } from "./config.js";
import { Curtain, passButtons } from "./device/curtain.js";
import { Device } from "./device/device.js";
import { Evening, onBigScreen } from "./evening/evening.js";
import { withLeavers } from "./evening/parts.js";
import { concernsLoans } from "./lobby/absent.js";
import { Lobby } from "./lobby/lobby.js";
import { addressOf, showNewLink } from "./lobby/new-link.js";
import { followOtherTabs, notMe } from "./site/who.js";
import { Table } from "./table/table.js";
import { warmUp } from "./table/warm-up.js";
import { isGoalDue } from "./teaching/goal.js";
import { Teaching } from "./teaching/teaching.js";

const tablePath = `${config.base}/api/v1/tables/${config.code}`;
const lobbyRoot = /** @type {HTMLElement} */ (document.getElementById("lobby"));
const matchRoot = /** @type {HTMLElement} */ (document.getElementById("match"));

/** @type {Device} First, so that the socket connects while the rest is built. */
const device = new Device(`${tablePath}/socket${onBigScreen ? "?watch" : ""}`, {
  onView(sent, change) {
    const view = withLeavers(sent);
    // The page holds one game's texts and theme, and one invite link.
    if (view.table.game !== config.game.id || view.table.code !== config.code)
      return location.replace(addressOf(view));
    if (absence.holds(view)) return;
    const inLobby = view.table.status === "lobby";
    curtain.hide();
    lobbyRoot.hidden = !inLobby;
    matchRoot.hidden = inLobby;
    teaching.recap.makeRoom(view);
    if (inLobby) (lobby ??= new Lobby(lobbyRoot, socket, evening.talk.lobbyPanel)).show(view);
    else table.show(view, change);
    evening.show(view, change);
    teaching.show(view, change);
    showNewLink(view, inLobby ? lobby?.invite : undefined, table.sheets);
    showLoans(view);
    warmUp();
  },
  onCurtain(next) {
    absence.stop();
    table.clear();
    teaching.clear();
    table.alerts.notice(next, []);
    lobbyRoot.hidden = matchRoot.hidden = true;
    curtain.show(next);
  },
  isReading: () => !onBigScreen && isGoalDue(),
  isBusy: () => Boolean(table.sheets.current || absence.catching),
  onError: (code) => table.refused(code),
  onStatus(online) {
    banners.showStatus(online);
    if (!online) absence.upToDate.clear();
  },
  onUnsent: (certainly) => banners.showUnsent(certainly ? "not_sent" : "perhaps_not_sent"),
  onRemarks(pending, refused) {
    evening.talk.draft.showOnTheirWay(pending);
    if (!refused.length) return;
    evening.talk.draft.putBack(refused);
    banners.showUnsent("remark_not_sent");
  },
});

const banners = new Banners();
const curtain = new Curtain(() => {
  device.reveal();
  table.keyboard.rest();
});
document.body.append(curtain.element, banners.element);

const socket = {
  reconnect: () => device.owner.connection.reconnect(),
  pause: () => device.owner.connection.drop(),
};
/** @type {Lobby | undefined} Built when it is first shown, which in a running match is never. */
let lobby;
followOtherTabs();

const table = new Table(matchRoot, {
  move: (prompt, option, text) => {
    const frame = { type: "move", prompt, option, text };
    device.move(frame);
    teaching.moved(option);
  },
  back: (prompt) => device.move({ type: "back", prompt }),
  menu: () => [
    ...passButtons(device),
    absence.slow?.menu(),
    ...evening.menu(),
    teaching.tips.toggle(),
    config.me && !onBigScreen && notMe("btn plain"),
  ],
  next: (view) => evening.next(view),
  unusable: (target) => teaching.whyNot.ask(target),
  rules(openRules) {
    openRules();
    teaching.addToRules();
  },
  drawn() {
    evening.drawn();
    teaching.drawn();
  },
});

/** @type {Teaching} */
const teaching = new Teaching(table, {
  send: (frame) => device.send(frame),
  read: () => device.owner.connection.write({ type: "read" }),
});

/** @type {Evening} */
export const evening = new Evening(
  table,
  (frame) => device.send(frame),
  (text) => device.say(text),
);

/** @type {Absence} */
const absence = new Absence({
  table,
  device: () => device,
  showPast(view, change) {
    curtain.hide();
    lobbyRoot.hidden = true;
    matchRoot.hidden = false;
    teaching.recap.makeRoom(view);
    table.show(view, change);
    if (table.scene) teaching.recap.show(table.scene.stage, change);
  },
});

/** @type {Promise<import("./lobby/loans.js").Loans> | undefined} */
let loans;

/** @param {import("./table/types.js").View} view */
function showLoans(view) {
  if (!onBigScreen && concernsLoans(view))
    loans ??= import("./lobby/loans.js").then(({ Loans }) => new Loans(socket.reconnect));
  loans?.then(
    (panel) => panel.show(view),
    () => (loans = undefined),
  );
}
