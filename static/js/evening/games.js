// The games that this company could play next.

import { request } from "../api.js";

/** @type {{id: string, name: string, players: number[]}[] | undefined} */
let catalogue;

/** @param {({player: string | null} | null)[]} seats */
export async function gamesFor(seats) {
  const people = seats.filter((sitter) => sitter?.player).length;
  catalogue ??= (await request("GET", "/games")).items;
  return (catalogue ?? [])
    .filter((game) => Math.max(...game.players) >= people)
    .sort((a, b) => a.name.localeCompare(b.name));
}
