// Telling namesakes apart. The twin of app/web/pages/names.py.

/**
 * What each seat is called. A name that has come before gets the first number that makes it
 * nobody else's.
 * @param {({name: string} | null)[]} seats
 */
export function namesOf(seats) {
  const names = seats.map((sitter) => sitter?.name ?? "");
  const taken = new Set(names.map((name) => name.toLowerCase()));
  const seen = new Set();
  return names.map((name) => {
    let called = name;
    if (name && seen.has(name.toLowerCase()))
      for (let number = 2; taken.has(called.toLowerCase()); number++) called = `${name} ${number}`;
    taken.add(called.toLowerCase());
    seen.add(called.toLowerCase());
    return called;
  });
}

/**
 * The id of whoever plays in a seat: its owner, or someone to whom it is lent.
 * @param {import("./table/types.js").View["table"]} table
 * @param {number | null} seat
 */
export function playerAt({ seats, loans }, seat) {
  const loan = loans?.find((each) => each.seat === seat && each.stage === "granted");
  return loan?.player ?? seats[seat ?? -1]?.player;
}
