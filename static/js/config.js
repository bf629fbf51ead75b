// What the server put in the page for its scripts.

/**
 * @typedef {object} Config
 * @property {string} base The path that the site is served under, with no trailing slash.
 * @property {string} language
 * @property {Record<string, string | Record<string, string>>} texts
 * @property {string} monsters The sprite that avatars come from.
 * @property {string} sprite The sprite of this game's deck.
 * @property {Record<string, string>} kinds The kind of each face that the game may use.
 * @property {string[]} symbols The names that have an icon `sym-NAME` in that sprite.
 * @property {string} code
 * @property {boolean} listing Whether the operator lets tables be listed.
 * @property {string} invite The link that brings a friend to this table.
 * @property {Record<string, string>} languages Each language's own name, by code.
 * @property {number} longestName
 * @property {{id: string, name: string, avatar: number | null} | null} me
 * @property {{id: string, name: string, avatar: number | null}[]} children Those who play on my devices.
 * @property {string[]} bots
 * @property {{match: string, seats: {name: string, bot: string | null, avatar: number}[], mine: number | null}} replay
 * @property {{id: string, name: string, deck: string, players: number[], options: GameOption[], goal_art: string[], picks_colour: boolean, reserved_colours: number[], lessons: string[]}} game
 */

/** @typedef {{name: string, default: boolean | number, choices: (boolean | number)[], lot: string, house_rule: boolean}} GameOption */

/** @type {Config} */
export const config = JSON.parse(document.getElementById("config")?.textContent ?? "{}");
