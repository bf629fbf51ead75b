// Reading aloud, with the browser's own voices, for those who cannot read yet.

import { icon } from "../art.js";
import { config } from "../config.js";
import { el, set } from "../dom.js";
import { prefer, preference } from "../preferences.js";
import { t } from "../texts.js";

const RATE = 0.95;

const speech = "speechSynthesis" in window ? speechSynthesis : null;

const isOn = () => preference("aloud") === "on";

/** One that works without the internet, if there is such a one. */
function voice() {
  const voices = speech?.getVoices().filter(({ lang }) => lang.startsWith(config.language)) ?? [];
  return voices.find((each) => each.localService) ?? voices[0];
}

/**
 * Says this, if reading aloud is on.
 * @param {string} words
 * @param {{queued?: boolean}} [manner] Whether to let what is being said finish first.
 */
export function readAloud(words, { queued = false } = {}) {
  const chosen = words && isOn() && voice();
  if (!chosen) return;
  if (!queued) speech?.cancel();
  const utterance = new SpeechSynthesisUtterance(words);
  speech?.speak(Object.assign(utterance, { voice: chosen, lang: chosen.lang, rate: RATE }));
}

/** Stops reading: the player has moved on. */
export function hush() {
  if (isOn()) speech?.cancel();
}

/**
 * The button that turns reading aloud on and off.
 * @param {() => string} current What to read as soon as it is turned on.
 */
export function speakerButton(current) {
  const onclick = () => {
    prefer("aloud", isOn() ? "off" : "on");
    speech?.cancel();
    draw();
    readAloud(current());
  };
  const named = { "data-action": "aloud", "aria-label": t("read_aloud"), title: t("read_aloud") };
  const button = el("button", { class: "speaker", onclick, ...named }, icon("aloud"));
  const draw = () => {
    set(button, "hidden", !voice());
    set(button, "aria-pressed", String(isOn()));
  };
  // Voices load after the page. Before version 16, Safari does not announce them.
  speech?.addEventListener?.("voiceschanged", draw);
  addEventListener("pagehide", hush);
  draw();
  return button;
}
