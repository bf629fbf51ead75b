// Goes with a lesson that an entrant takes while they wait: a new round takes them to their table.

import { tournament } from "../teaching/lesson/origin.js";
import { follow, tableToPlay } from "./follow.js";

follow(tournament ?? "", {}, (view) => {
  const table = tableToPlay(view);
  if (table && !view.slow) location.replace(table);
});
