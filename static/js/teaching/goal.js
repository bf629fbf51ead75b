// The card that says how to win, shown before someone's first match of a game.

import { art } from "../art.js";
import { config } from "../config.js";
import { el } from "../dom.js";
import { hasLearned, remember, remembered } from "../preferences.js";
import { hasText, t } from "../texts.js";
import { wantsTips } from "./tips.js";
import { readAloud, speakerButton } from "./voice.js";

/** @import { Table } from "../table/table.js" */

/** The game's goal, line by line. A game from outside may have none. */
export function goalWords() {
  return ["goal", "goal_1", "goal_2", "goal_3"].filter(hasText).map((key) => t(key));
}

export function goalLines() {
  const lines = goalWords().map((words, index) => {
    const pictures = config.game.goal_art[index]?.split(" ").map((symbol) => art(symbol));
    return el("li", {}, el("span", { class: "pictures" }, pictures), el("p", {}, words));
  });
  return el("ol", { class: "goal-lines" }, lines);
}

/** Whether this device has yet to be shown this game's goal. */
export function isGoalDue() {
  return wantsTips() && hasText("goal") && !remembered("goals").includes(config.game.id);
}

export function lessonLink() {
  const { id, lessons } = config.game;
  const href = `${config.base}/games/${id}/lesson?from=${config.code}`;
  const link = { class: "btn plain", "data-action": "lesson", href };
  return lessons.includes("") && el("a", link, t("take_lesson"));
}

/**
 * @param {Table} table
 * @param {() => void} onRead Called once the card is gone, in whatever way.
 */
export function openGoal({ sheets, root }, onRead) {
  const onclick = () => sheets.close("goal");
  const named = { class: "btn gold", "data-action": "goal-read", "data-lesson": "next" };
  const play = el("button", { ...named, onclick }, t("got_it"));
  const footer = el("footer", {}, !hasLearned(config.game.id) && lessonLink(), play);
  const sheet = sheets.open("goal", t("how_to_win"), goalLines(), footer);
  const spoken = [t("how_to_win"), ...goalWords()].join("\n");
  sheet.querySelector("h2")?.after(speakerButton(() => spoken));
  readAloud(spoken);
  const watcher = new MutationObserver(() => {
    if (sheet.isConnected) return;
    watcher.disconnect();
    remember("goals", config.game.id);
    onRead();
  });
  watcher.observe(root, { childList: true });
}
