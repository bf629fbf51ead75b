// The page of a finished match. Its address always names the view and the move on show.

import { config } from "../config.js";
import { el, fill } from "../dom.js";
import { prefer, preference } from "../preferences.js";
import { t } from "../texts.js";
import { Controls } from "./controls.js";
import { Reel } from "./reel.js";
import { Screen } from "./screen.js";

/** How long autoplay rests on a move. A round's score sheet takes longer to read. */
const SPEEDS = new Map([
  ["slow", 2400],
  ["normal", 1200],
  ["fast", 500],
]);
const RESTS_ON_A_REPORT = 3;
/** Safari refuses a page that rewrites its address more than about three times a second. */
const ADDRESS_DELAY_MS = 350;

const { match, seats, mine } = config.replay;
const asked = new URLSearchParams(location.search);
const state = {
  seat:
    ["all", ...seats.keys()].map(String).find((seat) => seat === asked.get("seat")) ??
    String(mine ?? "all"),
  move: Math.trunc(Number(asked.get("move"))) || 0,
  playing: false,
};
/** @type {Map<string, Reel>} */
const reels = new Map();
let wantedSeat = state.seat;
let autoplay = 0;
let addressing = 0;

const screen = new Screen(/** @type {HTMLElement} */ (document.getElementById("match")), menu);
const controls = new Controls({
  previous: () => stopAnd((reel) => show(reel, reel.before(state.move))),
  next: () => stopAnd(advance),
  seek: (move) => stopAnd((reel) => show(reel, move)),
  toggle: () => stopAnd(state.playing ? draw : play),
  lookFrom,
  result() {
    stopAnd(draw);
    if (screen.sheets.current?.kind === "result") screen.sheets.close();
    else screen.openOutcome();
  },
});
document.body.append(controls.element);
fill(screen.main, el("p", { class: "loading" }, t("loading")));
lookFrom(state.seat);

/** @param {string} seat A seat's number, or `all`. */
async function lookFrom(seat) {
  wantedSeat = seat;
  const reel = reels.get(seat) ?? (await load(seat).catch(() => null));
  if (seat !== wantedSeat) return;
  if (!reel) {
    controls.seat.value = state.seat;
    const retry = el("button", { class: "btn", onclick: () => lookFrom(seat) }, t("replay_retry"));
    screen.sheets.open("unloaded", t("replay_unloaded"), retry);
    return;
  }
  screen.sheets.close("unloaded");
  reels.set(seat, reel);
  state.seat = seat;
  show(reel, state.move);
}

/** @param {string} seat */
async function load(seat) {
  const response = await fetch(`${config.base}/matches/${match}/frames?seat=${seat}`);
  if (!response.ok) return null;
  return new Reel(await response.json(), {
    seat: seat === "all" ? null : Number(seat),
    table: { match, status: "finished", seats: seats.map((who) => ({ ...who, present: true })) },
  });
}

/** @param {(reel: Reel) => void} action */
function stopAnd(action) {
  clearTimeout(autoplay);
  state.playing = false;
  const reel = reels.get(state.seat);
  if (reel) action(reel);
}

/**
 * @param {Reel} reel
 * @param {number} wanted
 * @param {boolean} [animated] Whether to play what happens on the way there.
 */
function show(reel, wanted, animated = false) {
  const move = Math.min(Math.max(wanted, 0), reel.last);
  const news = reel.between(animated ? state.move : move - 1, move);
  const change = animated ? news : { ops: [], events: reel.logAt(move) };
  state.move = move;
  screen.present(reel.viewAt(move), { ...change, whole: !animated }, news.events);
  draw(reel);
}

/** @param {Reel} reel */
function advance(reel) {
  if (state.move < reel.last) show(reel, reel.after(state.move), true);
}

/** @param {Reel} reel */
function play(reel) {
  if (state.move === reel.last) show(reel, 0);
  else advance(reel);
  state.playing = state.move < reel.last;
  draw(reel);
  const rests = screen.sheets.current?.kind === "report" ? RESTS_ON_A_REPORT : 1;
  if (state.playing) autoplay = setTimeout(() => stopAnd(play), rests * (SPEEDS.get(speed()) ?? 0));
}

/** @param {Reel} reel */
function draw(reel) {
  controls.draw({ ...state, last: reel.last });
  clearTimeout(addressing);
  addressing = setTimeout(() => history.replaceState(null, "", link()), ADDRESS_DELAY_MS);
}

function link() {
  return new URL(`?seat=${state.seat}&move=${state.move}`, location.href).href;
}

function speed() {
  const chosen = preference("replay-speed") ?? "";
  return SPEEDS.has(chosen) ? chosen : "normal";
}

function menu() {
  stopAnd(draw);
  const speeds = [...SPEEDS.keys()].map((name) => {
    const onchange = () => prefer("replay-speed", name);
    const radio = { type: "radio", name: "speed", checked: name === speed(), onchange };
    return el("label", {}, el("input", radio), t(`replay_${name}`));
  });
  const address = el("input", { readonly: true, value: link() });
  address.addEventListener("focus", () => address.select());
  return [
    el("fieldset", {}, el("legend", {}, t("replay_speed")), speeds),
    el("div", { class: "write" }, el("label", {}, t("replay_link"), address)),
    el("p", { class: "reason keys" }, t("replay_keys")),
    el("a", { class: "btn plain", href: `${config.base}/matches` }, t("replay_matches")),
  ];
}
