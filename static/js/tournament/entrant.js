// An entrant's page: it takes them to each round's table, and shows the standings in between.

import { introduce } from "../api.js";
import { avatar, icon } from "../art.js";
import { Banners } from "../banners.js";
import { config } from "../config.js";
import { el, fill } from "../dom.js";
import { Awake } from "../evening/awake.js";
import { whenChanged } from "../evening/parts.js";
import { hasLearned } from "../preferences.js";
import { FirstMonster } from "../site/monsters.js";
import { PrivacyChoice } from "../site/privacy.js";
import { notMe } from "../site/who.js";
import { t } from "../texts.js";
import { RoundClock } from "./clock.js";
import { ask, asking, confirmFirst, resultLinks } from "./dialog.js";
import { follow, tableToPlay } from "./follow.js";
import { coverOf, gameName, hasResults, medal, part, podium } from "./parts.js";
import { pointsOf, seatList, showHeading } from "./parts.js";
import { standingsOf } from "./standings.js";
import { page } from "./types.js";

/** @import { Row, Tournament } from "./types.js" */

/** Long enough to see with whom one sits. */
const GO_AFTER_MS = 1500;
/** The round in which they came here from their table, and are not to be sent back to it. */
const staying = Number(new URLSearchParams(location.search).get("stay"));

const banners = new Banners();
const clock = new RoundClock();
const awake = new Awake();
const [redrawYou, redrawNext, redrawMore] = [whenChanged(), whenChanged(), whenChanged()];
let going = 0;

document.body.append(banners.element);
show(page.view);
const connection = follow(page.view.code, {}, show, (online) => banners.showStatus(online));

/** @param {Tournament} view */
function show(view) {
  if (view.you.organiser) return location.reload();
  const { you, stage } = view;
  const mine = view.standings.find(({ player }) => player === config.me?.id);
  showHeading(view);
  clock.show(view.ends_in, view.paused);
  // Whatever others do, the form must keep what is being typed in it.
  const facts = you.status
    ? [you, stage, view.round, view.rounds, view.tables, view.unfinished, mine]
    : [isOpen(view), stage === "finished"];
  const top = stage === "finished" && view.standings.filter(({ rank }) => rank <= 3);
  redrawYou([facts, top], () => fill(part("you"), top && podium(top), yourPart(view, mine)));
  showNextGame(view);
  part("standings").hidden = !view.standings.length;
  fill(part("standings"), standingsOf(view));
  const mayLeave = you.status === "playing" && stage !== "finished";
  awake.keep(mayLeave && !view.slow);
  redrawMore([mayLeave, hasResults(view), config.me], () =>
    fill(
      part("more"),
      hasResults(view) && resultLinks(),
      mayLeave && leaveButton(),
      mine && notMe(),
    ),
  );
  goToTable(view);
}

/** @param {Tournament} view */
function goToTable(view) {
  const table = view.slow || view.round === staying ? null : tableToPlay(view);
  // With no connection, the browser would show an error page. A new socket leads here again.
  const go = () => (connection.live && table ? location.replace(table) : (going = 0));
  if (!table) {
    clearTimeout(going);
    going = 0;
  } else going ||= setTimeout(go, GO_AFTER_MS);
}

/** @param {Tournament} view */
function isOpen(view) {
  return !view.locked && view.round < view.rounds;
}

/**
 * @param {Tournament} view
 * @param {Row} [mine]
 * @returns {import("../dom.js").Child[]}
 */
function yourPart(view, mine) {
  const say = (/** @type {string} */ key, args = {}) => el("p", {}, t(key, args));
  if (view.you.status === "removed") return [say("refused_entrant_removed")];
  if (!mine) {
    if (isOpen(view)) return [entryForm()];
    return view.stage === "finished" ? [] : [say("tour_closed")];
  }
  const place = mine.played > 0 && [
    medal(mine.rank),
    t("tour_points", { points: pointsOf(mine.points) }),
  ];
  const you = (/** @type {string} */ key) =>
    el(
      "header",
      {},
      avatar(mine.avatar),
      el("div", {}, el("h2", {}, t(key, { name: mine.name })), place && el("p", {}, place)),
    );
  if (view.stage === "finished") return [you("tour_thanks")];
  if (mine.status === "out")
    return [
      you("tour_you_left"),
      say("tour_return_help"),
      asking("return", t("tour_return"), enter, "gold"),
    ];
  const [table] = view.tables;
  const address = tableToPlay(view);
  if (table && address)
    return [
      el("h2", {}, t("tour_your_table", { number: table.number }), clock.element),
      seatList(table),
      el("a", { class: "btn gold", "data-action": "table", href: address }, t("tour_go_to_table")),
    ];
  if (view.stage === "entering") return [you("tour_you_are_in"), say("tour_wait_for_start")];
  const waiting = view.unfinished
    ? el("p", {}, t("tour_wait_for_tables", { n: view.unfinished }), clock.element)
    : say("tour_wait_for_round");
  return [
    you(table ? "tour_well_played" : "tour_you_are_in"),
    !table && say("tour_latecomer"),
    waiting,
  ];
}

function entryForm() {
  const name = el("input", {
    name: "name",
    placeholder: t("lobby_name_example"),
    autocomplete: "nickname",
    autocapitalize: "words",
    enterkeyhint: "go",
  });
  const [monster, privacy] = [new FirstMonster(name), new PrivacyChoice()];
  const label = config.me ? t("tour_enter_as", { name: config.me.name }) : t("tour_enter");
  const introduceAndEnter = async () => {
    if (!config.me) await introduce(name.value, monster.chosen, privacy.chosen);
    await enter();
  };
  const button = asking("enter", label, introduceAndEnter, "gold");
  button.type = "submit";
  const box = el("label", { class: "name-box" }, t("lobby_your_name"), name);
  const fields = config.me ? [button, notMe()] : [box, button, monster.element, privacy.element];
  return el("form", { onsubmit: (event) => event.preventDefault() }, fields);
}

async function enter() {
  await ask("POST", "/entrants", {});
  history.replaceState(null, "", location.pathname);
  // The socket was opened by a stranger, perhaps.
  connection.reconnect();
}

function leaveButton() {
  const leave = () => confirmFirst("tour_leave", () => ask("DELETE", `/entrants/${config.me?.id}`));
  return el(
    "button",
    { class: "btn plain", "data-action": "leave", onclick: leave },
    t("tour_leave"),
  );
}

/** @param {Tournament} view */
function showNextGame(view) {
  const waits = view.you.status === "playing" && !tableToPlay(view);
  const id = waits ? view.games[view.round] : undefined;
  part("next-game").hidden = !id;
  if (!id) return;
  const href = `${config.base}/games/${id}/lesson?from=tournament_${view.code}`;
  const words = t(hasLearned(id, "") ? "tour_learn_again" : "lobby_lesson");
  redrawNext([id, view.round], () =>
    fill(
      part("next-game"),
      coverOf(id),
      el(
        "div",
        {},
        el("small", {}, t("tour_round", { round: view.round + 1 })),
        el("h2", {}, gameName(id)),
      ),
      page.games[id]?.lesson && [
        el("a", { class: "btn", "data-action": "lesson", href }, icon("bulb"), words),
        !view.slow && el("small", {}, t("tour_lesson_help")),
      ],
    ),
  );
}
