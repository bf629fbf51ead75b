// eslint-plugin-compat sees globals such as structuredClone, but not form.requestSubmit().

import { BROWSER, data, isTooNew } from "./support.js";

/** Entries for `no-restricted-properties`: names that no element has in the oldest Safari. */
export function newerMembers() {
  const old = new Set();
  const newer = new Set(["inert", "popover"]);
  for (const [owner, members] of Object.entries(data.api)) {
    const isOfPage = /^(HTML\w*Element|Element|Node|Document|Animation|\w+Event)$/.test(owner);
    for (const [name, member] of Object.entries(members)) {
      if (!isTooNew(member)) old.add(name);
      // A name of one word is more likely to be ours.
      else if (isOfPage && /^[a-z]+[A-Z]\w*$/.test(name)) newer.add(name);
    }
  }
  return [...newer]
    .filter((property) => !old.has(property))
    .map((property) => ({ property, message: `${BROWSER} lacks it.` }));
}
