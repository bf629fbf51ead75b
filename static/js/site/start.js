// From a game's page or its catalogue card to a table.

import { explain, introduce, request, startWithBots } from "../api.js";
import { config } from "../config.js";
import { withHouseRules } from "./house-rules.js";
import { FirstMonster } from "./monsters.js";
import { PrivacyChoice } from "./privacy.js";
import { notMe } from "./who.js";

/** @param {HTMLFormElement} form */
export function wireStart(form) {
  const buttons = [...form.querySelectorAll("button")];
  const name = form.querySelector("input");
  const problem = form.querySelector(".problem");
  const monster = name && new FirstMonster(name);
  const privacy = new PrivacyChoice();
  if (monster) name.parentElement?.after(monster.element, privacy.element);
  // Not every browser says which button submitted a form. Enter clicks the first that submits.
  for (const button of buttons) button.addEventListener("click", () => play(button));
  form.addEventListener("submit", (event) => event.preventDefault());
  // They come disabled: on a slow network, a tap before this script would only reload the page.
  setBusy(false);
  // Going back may show the page just as it was left.
  window.addEventListener("pageshow", () => setBusy(false));

  /** @param {HTMLButtonElement} button */
  async function play(button) {
    setBusy(true);
    problem?.replaceChildren();
    try {
      if (!config.me) await introduce(name?.value ?? "", monster?.chosen, privacy.chosen);
      stopAskingWho();
      const seats = Number(button.dataset.seats);
      const { game = "", level, variants = "{}" } = form.dataset;
      /** @type {string[]} */
      const needed = JSON.parse(variants)[seats] ?? [];
      const switchedOn = Object.fromEntries(needed.map((variant) => [variant, true]));
      const { code } = await withHouseRules(game, (options) =>
        request("POST", "/tables", { game, seats, options: { ...options, ...switchedOn } }),
      );
      if (button.dataset.action !== "play-friends") await startWithBots(code, level);
      location.assign(`${config.base}/t/${code}`);
    } catch (error) {
      setBusy(false);
      problem?.replaceChildren(explain(error));
      if (config.me) stopAskingWho();
      (config.me ? button : name)?.focus();
    }
  }

  function stopAskingWho() {
    if (!name?.isConnected) return;
    for (const part of [name.parentElement, monster?.element, privacy.element]) part?.remove();
    form.append(notMe());
  }

  /** @param {boolean} busy */
  function setBusy(busy) {
    for (const button of buttons) button.disabled = busy;
  }
}
