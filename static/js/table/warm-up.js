// What a move would otherwise wait for, done once the first view is painted.

import { prepareCard } from "../art.js";
import { config } from "../config.js";
import { afterFrame, takeTurn, whenIdle } from "../tasks.js";
import { listFormats } from "../texts.js";
import { prepareSound } from "./sound.js";

let hasBegun = false;

export async function warmUp() {
  if (hasBegun) return;
  hasBegun = true;
  await new Promise((go) => afterFrame(() => go(null)));
  for (const prepare of [listFormats, prepareSound]) {
    await takeTurn();
    prepare();
  }
  for (const face of ["back", ...Object.keys(config.kinds)]) {
    await new Promise(whenIdle);
    await prepareCard(face);
  }
}
