// What the oldest browser that we serve can do, according to MDN.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = 15.0;
export const BROWSER = `Safari ${OLDEST.toFixed(1)}`;

/** Whether MDN knows this feature, and the oldest Safari lacks it under this name. */
export function isTooNew(feature) {
  const support = feature?.__compat?.support.safari;
  if (!support) return false;
  return ![support].flat().some((entry) => {
    const added = parseFloat(String(entry.version_added).replace("≤", ""));
    return added <= OLDEST && !entry.prefix && !entry.alternative_name && !entry.flags;
  });
}
