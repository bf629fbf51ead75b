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

/** @param {LobbyView} view */
export function concernsLoans({ seat, table }) {
  return (
    table.loans.length > 0 ||
    (seat === null && !table.tournament && seatsToAskFor(table).length > 0)
  );
}
