// A tournament as the server sends it. The twin of app/tournaments/shapes.py.

import { config } from "../config.js";

/**
 * @typedef {Record<string, boolean | number>} Options
 * @typedef {"playing" | "out" | "removed"} Status
 * @typedef {{player: string | null, name: string}} Named
 * @typedef {Named & {avatar: number, bot: boolean, team: number | null, rank: number | null, points: number | null, absent: boolean}} Seat
 * @typedef {{number: number, code: string | null, match: string | null, status: "playing" | "finished" | "void", corrected: boolean, players: string[], seats: Seat[]}} Table
 * @typedef {{number: number, moves: number, progress: number, awaited: number[], away: number[], stand_ins: number[], halted: boolean}} Activity
 * @typedef {Named & {avatar: number, status: Status, rank: number, points: number, played: number, wins: number, opponents: number, rounds: (number | null)[]}} Row
 */

/**
 * @typedef {object} Plan What an organiser chooses.
 * @property {string} name
 * @property {number} table_size
 * @property {string[]} games
 * @property {Options[]} options
 * @property {boolean} slow
 * @property {number} round_minutes
 */

/**
 * @typedef {object} Progress
 * @property {string} id
 * @property {string} code
 * @property {string | null} club
 * @property {"entering" | "playing" | "between" | "finished"} stage
 * @property {number} round
 * @property {number} rounds
 * @property {boolean} chat
 * @property {boolean} hints
 * @property {boolean} locked
 * @property {boolean} paused
 * @property {number | null} ends_in
 * @property {number} entrants
 * @property {number} unfinished
 * @property {{organiser: boolean, status: Status | null, table: number | null}} you
 * @property {Named[]} organisers
 * @property {Table[]} tables
 * @property {Row[]} standings
 * @property {Named[]} removed
 * @property {string} invite
 * @property {string | null} screen
 * @property {Activity[] | null} activity
 */

/**
 * @typedef {Plan & Progress} Tournament
 * @typedef {import("../config.js").GameOption & {label: string, labels: string[], help: string}} Variant
 * @typedef {{name: string, players: number[], minutes: string, effort: number, lesson: boolean, options: Variant[]}} Game
 */

/** What a tournament's page adds to its config. */
export const page =
  /** @type {{view: Tournament, games: Record<string, Game>, download: string, club: string | null, longestTitle: number, mostRounds: number}} */ (
    /** @type {unknown} */ (config)
  );
