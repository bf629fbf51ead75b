// The page of a tournament's table: the usual one, and the round's part in it.

import { evening } from "./play.js";
import { RoundTable } from "./tournament/table.js";

evening.join(new RoundTable(evening.table.root));
