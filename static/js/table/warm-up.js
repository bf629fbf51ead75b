// What a move would otherwise wait for, done once the first view is painted and the page is idle.

import { prepareCard } from "../art.js";
import { config } from "../config.js";
import { afterFrame, whenIdle } from "../tasks.js";
import { listFormats } from "../texts.js";
import { prepareSound } from "./sound.js";

let hasBegun = false;

export function warmUp() {
  if (hasBegun) return;
  hasBegun = true;
  const faces = ["back", ...Object.keys(config.kinds)];
  const jobs = [prepareSound, listFormats, ...faces.map((face) => () => prepareCard(face))];
  afterFrame(async () => {
    for (const job of jobs) {
      await new Promise(whenIdle);
      await job();
    }
  });
}
