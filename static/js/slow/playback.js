// Plays out the moves that someone missed, on the table itself, with a button to skip them.

import { el } from "../dom.js";
import { button } from "../evening/parts.js";
import { applyPatch } from "../patch.js";
import { t } from "../texts.js";

/** @import { Page } from "../absence.js" */
/** @import { Change, View } from "../table/types.js" */

/** @typedef {{view: View, steps: Omit<Change, "whole">[]}} Missed */

/** A step rests for a share of the whole, within these bounds. */
const WHOLE_MS = 20_000;
const SHORTEST_MS = 450;
const LONGEST_MS = 1300;
const REPORT_MS = 3000;
/** Of a turn timer that is running meanwhile, this share is the most that is spent. */
const SHARE_OF_TIMER = 1 / 3;

/**
 * @param {Page} page
 * @param {View} live
 * @param {Missed} missed
 * @param {AbortController} catching Either side ends it by aborting.
 */
export async function playOut(page, live, { view: past, steps }, catching) {
  const { signal } = catching;
  const skip = () => catching.abort();
  const view = { ...past, table: { ...live.table, status: /** @type {const} */ ("playing") } };
  const progress = el("progress", { max: steps.length, value: 0, "aria-hidden": "true" });
  const element = el(
    "div",
    { class: "missed" },
    el("p", {}, t("missed_title"), progress),
    button("skip", t("missed_skip"), skip, "gold"),
  );
  const rest = (/** @type {number} */ ms) =>
    new Promise((done) => {
      setTimeout(done, ms);
      signal.addEventListener("abort", done);
    });
  const stepMs = Math.min(Math.max(WHOLE_MS / steps.length, SHORTEST_MS), LONGEST_MS);
  signal.addEventListener("abort", () => {
    element.remove();
    page.table.sheets.close("report");
  });
  if (live.prompt?.bot_in) setTimeout(skip, live.prompt.bot_in * SHARE_OF_TIMER);
  page.table.root.append(element);
  page.showPast(view, { whole: true, ops: [], events: [] });
  // The prompt's line says the log's last line, and there is none yet.
  page.table.log.latest = t("missed_title");
  page.table.draw();
  await rest(stepMs);
  for (const step of steps) {
    if (signal.aborted) return;
    applyPatch(view, step.ops);
    page.showPast(view, { ...step, whole: false });
    progress.value++;
    await rest(step.events.some(({ type }) => type === "report") ? REPORT_MS : stepMs);
  }
}
