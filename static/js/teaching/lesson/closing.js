// The end of a lesson, and where to go from there.

import { explain, introduce, request, startWithBots } from "../../api.js";
import { avatar } from "../../art.js";
import { config } from "../../config.js";
import { el, fill, set } from "../../dom.js";
import { hasLearned } from "../../preferences.js";
import { monsterName } from "../../site/monsters.js";
import { t } from "../../texts.js";
import { goalLines } from "../goal.js";
import { originCode, tournament, wayBack } from "./origin.js";
import { lesson } from "./types.js";

const MONSTERS = 48;

/** @param {() => void} restart */
export function closingScreen(restart) {
  const { seats } = lesson.table;
  const problem = el("p", { class: "problem", role: "alert" });
  const onclick = async () => {
    play.disabled = true;
    try {
      location.assign(`${config.base}/t/${await openMatch()}`);
    } catch (error) {
      fill(problem, explain(error));
      play.disabled = false;
    }
  };
  const play = el(
    "button",
    { class: originCode ? "btn plain" : "btn", "data-action": "play-bot", onclick },
    seats.length > 1 ? t("lesson_play_bot", { n: seats.length - 1 }) : t("lesson_play_alone"),
  );
  // Going back may show the page just as it was left.
  addEventListener("pageshow", () => set(play, "disabled", false));
  const title = lesson.topic
    ? t("lesson_topic_done")
    : t("lesson_done", { game: config.game.name });
  return el(
    "section",
    { class: "closing", "data-lesson": "done", "aria-label": title, tabindex: -1 },
    el("header", {}, avatar(seats[0]?.avatar ?? 0), el("h2", {}, title)),
    el(
      "div",
      { class: "ways" },
      originCode &&
        el(
          "a",
          { class: "btn", href: wayBack },
          t(`lesson_back_to_${tournament ? "tournament" : "table"}`),
        ),
      // Nothing would call them back from that table when the round begins.
      !tournament && play,
      problem,
    ),
    !lesson.topic && goalLines(),
    el(
      "div",
      { class: "ways more" },
      lesson.others.map(otherLesson),
      el("button", { class: "btn plain", onclick: restart }, t("lesson_restart")),
      el("a", { class: "btn plain", href: `${config.base}/` }, t("all_games")),
    ),
  );
}

/** @param {{topic: string, title: string}} other */
function otherLesson({ topic, title }) {
  const query = new URLSearchParams({ topic, ...(originCode && { from: originCode }) });
  const done = hasLearned(config.game.id, topic) ? " ✓" : "";
  const link = { class: "btn plain", href: `?${query}`, "data-topic": topic };
  return el("a", link, topic ? t("lesson_follow_up", { title }) : t("lesson_basics"), done);
}

/** @returns {Promise<string>} The code of a table like the lesson's, with easy bots. */
async function openMatch() {
  const monster = Math.floor(Math.random() * MONSTERS);
  if (!config.me) await introduce(monsterName(monster), monster);
  const { seats, options } = lesson.table;
  const table = { game: config.game.id, seats: seats.length, options };
  const { code } = await request("POST", "/tables", table);
  await startWithBots(code, "easy");
  return code;
}
