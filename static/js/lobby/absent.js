// Whether there is anything to say about lending a seat, which is seldom. loans.js says it.

/** @import { LobbyView } from "./lobby.js" */

/**
 * The absent people's seats that a visitor could ask for. With a free seat they can simply sit.
 * @param {LobbyView["table"]} table
 */
export function seatsToAskFor({ seats, status, house, resigned }) {
  if (status === "halted" || (status === "lobby" && seats.includes(null) && !house.locked))
    return [];
  const canGrant = (/** @type {number} */ seat) =>
    seats.some((who, other) => other !== seat && who?.player && !who.guardian);
  return seats.flatMap((who, seat) => {
    const isOut = status === "playing" && resigned.includes(seat);
    return who && !who.present && !isOut && canGrant(seat) ? [seat] : [];
  });
}

/**
 * The absent person who plays only with bots or their own children, so that nobody could grant their seat.
 * @param {LobbyView["table"]} table
 */
export function absentLoner({ seats, status }) {
  const [only, ...others] = seats.filter((who) => who?.player && !who.guardian);
  return status === "playing" && only && !only.present && !others.length ? only : null;
}

/** @param {LobbyView} view */
export function concernsLoans({ seat, table }) {
  if (table.loans.length > 0) return true;
  if (seat !== null || table.tournament) return false;
  return seatsToAskFor(table).length > 0 || absentLoner(table) !== null;
}
