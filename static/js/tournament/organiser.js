// The organiser's page: one tap a round, and every table in sight.

import { icon } from "../art.js";
import { Banners } from "../banners.js";
import { config } from "../config.js";
import { el, fill, set } from "../dom.js";
import { button, whenChanged } from "../evening/parts.js";
import { t } from "../texts.js";
import { RoundClock } from "./clock.js";
import { ask, asking, attempt, confirmFirst, openDialog, resultLinks } from "./dialog.js";
import { follow, tableToPlay } from "./follow.js";
import { gameName, hasResults, part, podium, showHeading } from "./parts.js";
import { openEntrant, otherPeople } from "./people.js";
import { PlanFields, aboutThePlan, setting, toggle } from "./plan.js";
import { standingsOf } from "./standings.js";
import { RoundTables } from "./tables.js";
import { page } from "./types.js";

/** @import { Tournament } from "./types.js" */

const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;
const EXTRA_MINUTES = 5;

const banners = new Banners();
const clock = new RoundClock();
const tables = new RoundTables(part("tables"));
const redraw = {
  controls: whenChanged(),
  standings: whenChanged(),
  switches: whenChanged(),
  more: whenChanged(),
};
let latest = page.view;
let shownAt = 0;

document.body.append(banners.element);
part("local-link").hidden = !THIS_COMPUTER.test(new URL(page.view.invite).hostname);
const link = part("entry").querySelector("input");
link?.addEventListener("focus", () => link.select());
show(page.view);
follow(page.view.code, { detail: "live" }, show, (online) => banners.showStatus(online));

/** @param {Tournament} view */
function show(view) {
  if (!view.you.organiser) return location.reload();
  if (view.stage === "finished" && latest.stage !== "finished") scrollTo(0, 0);
  [latest, shownAt] = [view, Date.now()];
  const { stage, round, rounds, you, ends_in: left } = view;
  showHeading(view);
  set(/** @type {HTMLElement} */ (document.querySelector(".desk")), "data-stage", stage);
  clock.show(left, view.paused);
  tables.show(view);
  part("entry").hidden = round === rounds;
  part("podium").hidden = stage !== "finished";
  const facts = [
    stage,
    round,
    view.games,
    view.paused,
    !view.entrants,
    left && 1,
    tableToPlay(view),
  ];
  redraw.controls(facts, () => fill(part("controls"), controls(view)));
  redraw.standings([view.standings, stage], () => {
    const help = view.standings.length > 0 && el("small", {}, t("tour_tap_a_name"));
    fill(
      part("standings"),
      standingsOf(view, (row) => openEntrant(row, latest)),
      help,
    );
    if (stage === "finished") fill(part("podium"), podium(view.standings));
  });
  redraw.switches([view.chat, view.hints, view.locked, view.organisers, view.removed], () =>
    fill(part("switches"), switches(view), otherPeople(view)),
  );
  redraw.more([round, rounds, you.status, hasResults(view)], () => fill(part("more"), more(view)));
}

/** @param {Tournament} view */
function controls(view) {
  const { stage, round, paused } = view;
  const screen = new URL(view.screen ?? "");
  const projector = { class: "btn plain", href: screen.pathname + screen.search, target: "_blank" };
  const own = tableToPlay(view);
  return [
    ...(stage === "playing" ? [clock.element, ...duringRound(view)] : []),
    stage !== "playing" && round < view.rounds && startButton(view),
    own && !paused && el("a", { class: "btn gold", href: own }, t("tour_go_to_table")),
    el("a", { ...projector, "data-action": "projector" }, icon("fit"), t("tour_projector")),
  ];
}

/** @param {Tournament} view */
function startButton({ round, games, entrants }) {
  const label = t("tour_start", { round: round + 1, game: gameName(games[round]) });
  const start = () => ask("POST", "/rounds", { round: round + 1 }).then(show);
  const element = asking("start", [icon("play"), label], start, "gold");
  element.disabled = !entrants;
  return element;
}

/** @param {Tournament} view */
function duringRound({ round, paused, slow, ends_in: left }) {
  if (left === 0) return [el("b", { role: "status" }, t("round_finishing"))];
  const setClock = (/** @type {number} */ seconds) =>
    ask("PATCH", `/rounds/${round}`, { seconds_left: seconds });
  const extend = () => {
    const now = (latest.ends_in ?? 0) - (latest.paused ? 0 : Date.now() - shownAt);
    return setClock(Math.round(Math.max(0, now) / 1000) + (slow ? 24 * 60 : EXTRA_MINUTES) * 60);
  };
  const extra = slow ? t("round_days", { n: 1 }) : t("tour_minutes", { n: EXTRA_MINUTES });
  const pause = () => ask("PATCH", "", { paused: !paused });
  return [
    paused
      ? asking("resume", [icon("play"), t("tour_resume")], pause, "gold")
      : asking("pause", [icon("pause"), t("tour_pause")], pause),
    asking("extend", left === null ? t("tour_end_in", { time: extra }) : `+ ${extra}`, extend),
    button("end-round", t("tour_end_round"), () =>
      confirmFirst("tour_end_round", () => setClock(0)),
    ),
  ];
}

/** @param {Tournament} view */
function switches(view) {
  const row = (/** @type {"chat" | "hints" | "locked"} */ name) => {
    const box = toggle(name, view[name], async (on) => {
      if (!(await attempt(() => ask("PATCH", "", { [name]: on })))) box.checked = latest[name];
    });
    return setting(t(`tour_${name}`), box);
  };
  return [
    el("h2", {}, t("tour_settings")),
    row("chat"),
    row("hints"),
    row("locked"),
    el("small", {}, t("tour_projector_help")),
  ];
}

/** @param {Tournament} view */
function more(view) {
  const { round, rounds } = view;
  const cancel = () => ask("DELETE", "").then(() => location.replace(`${config.base}/tournaments`));
  const end = () => ask("PATCH", "", { rounds: round });
  return [
    button("plan", t("tour_change_plan"), openPlan),
    ...(hasResults(view) ? resultLinks() : []),
    round < rounds &&
      view.you.status !== "playing" &&
      asking("enter", t("tour_play_too"), () => ask("POST", "/entrants", {})),
    round > 0 &&
      round < rounds &&
      button("end", t("tour_end"), () => confirmFirst("tour_end", end)),
    round === 0 && button("cancel", t("tour_cancel"), () => confirmFirst("tour_cancel", cancel)),
  ];
}

function openPlan() {
  const fields = new PlanFields(latest, latest.round);
  const save = () => ask("PATCH", "", fields.plan).catch(aboutThePlan);
  openDialog(t("tour_change_plan"), fields.element, asking("save", t("tour_save"), save, "gold"));
}
