// Short, soft sounds, made on the spot. Nothing is told by sound alone.

import { preference, prefer } from "../preferences.js";

/** Each sound is notes of [hertz, start, length], in seconds. */
const SOUNDS = {
  flick: [[1400, 0, 0.03]],
  shout: [
    [880, 0, 0.05],
    [660, 0.07, 0.06],
  ],
  turn: [
    [523, 0, 0.12],
    [784, 0.13, 0.22],
  ],
  win: [
    [523, 0, 0.12],
    [659, 0.13, 0.12],
    [784, 0.26, 0.12],
    [1047, 0.39, 0.4],
  ],
};

/** @type {AudioContext | undefined} */
let context;

// Browsers allow sound only once the page has been touched.
for (const type of ["pointerup", "click", "keydown"]) {
  addEventListener(type, () => {
    prepareSound();
    if (!isMuted() && context?.state !== "running") context?.resume().catch(() => {});
  });
}

/** It is slow, and best not left to the tap that plays a card. */
export function prepareSound() {
  if (!isMuted() && window.AudioContext) context ??= new AudioContext();
}

export function isMuted() {
  return preference("sound") === "off";
}

export function toggleSound() {
  prefer("sound", isMuted() ? "on" : "off");
}

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  if (context?.state !== "running" || isMuted()) return;
  for (const [frequency, start = 0, length = 0] of SOUNDS[name]) {
    const at = context.currentTime + start;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context, { gain: 0.09 });
    volume.gain.setTargetAtTime(0, at + length / 2, length / 3);
    tone.connect(volume).connect(context.destination);
    tone.start(at);
    tone.stop(at + length * 2);
  }
}
