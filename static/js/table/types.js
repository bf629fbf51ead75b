// The shapes that the server sends: see docs/socket.md.

/** @import { Op } from "../patch.js" */
/** @import { Text } from "../texts.js" */

/** @typedef {{id: string, face: string | null, at?: number | string, up?: boolean, secret?: boolean}} Card */
/** @typedef {{cards: Record<string, Card>, count?: number}} Zone */

/**
 * @typedef {object} Piece
 * @property {"pawn" | "counter" | "badge" | "mark"} kind
 * @property {string} at
 * @property {string} [style]
 * @property {string} [art]
 * @property {Text} [text]
 * @property {Text} [label]
 * @property {number | string} [number]
 * @property {number} [owner]
 */

/**
 * @typedef {object} Place
 * @property {string} id
 * @property {number} x
 * @property {number} y
 * @property {[number, number]} [size]
 * @property {string} [style]
 * @property {Text} [label]
 * @property {string} [art]
 * @property {string} [caption]
 * @property {LayoutNode} [holds]
 */

/**
 * @typedef {object} LayoutNode
 * @property {"fan" | "pile" | "row" | "spot" | "box" | "board"} kind
 * @property {string} id
 * @property {string} [style]
 * @property {string} [label]
 * @property {string} [back]
 * @property {boolean} [browse]
 * @property {number} [slots]
 * @property {boolean} [down]
 * @property {boolean} [private]
 * @property {LayoutNode[]} [children]
 * @property {Place[]} [places]
 * @property {string} [cards]
 * @property {[string, string][]} [links]
 * @property {number} [cell]
 * @property {boolean} [grows]
 * @property {boolean} [turns]
 * @property {number[]} [upside_down_for]
 */

/**
 * @typedef {object} Layout
 * @property {"round" | "strip"} seating
 * @property {LayoutNode[]} top
 * @property {LayoutNode[]} centre
 * @property {LayoutNode[][]} seats
 */

/**
 * @typedef {object} Option
 * @property {string} id
 * @property {string[]} taps
 * @property {string} label
 * @property {Record<string, any>} [args]
 * @property {string} [art]
 * @property {string} [style]
 * @property {boolean} [confirm]
 * @property {boolean} [any_order]
 * @property {Text} [then]
 */

/** @typedef {{label: string, max: number, samples: string[]}} Field */

/**
 * @typedef {object} Prompt
 * @property {string} id
 * @property {Text} say
 * @property {Option[]} options
 * @property {boolean} optional
 * @property {number} [closes_in]
 * @property {number} [bot_in]
 * @property {boolean} [back]
 * @property {{option: string, fields: Field[]}} [text]
 */

/** @typedef {{seats: number[], say?: Text, closes_in?: number, due_next?: number}} Waiting */
/** @typedef {{label: Text, values: (number | string | null)[], art?: string}} Line */

/**
 * @typedef {object} Result
 * @property {number[]} winners
 * @property {number[]} scores
 * @property {number[]} ranks
 * @property {Text} reason
 * @property {Text} unit
 * @property {Line[]} sheet
 * @property {boolean} [cooperative]
 */

/**
 * @typedef {object} Sitter
 * @property {string} name
 * @property {string | null} player
 * @property {string | null} bot
 * @property {string | null} guardian
 * @property {number} avatar
 * @property {boolean} present
 * @property {number} wins
 */

/**
 * @typedef {object} House
 * @property {"brisk" | "normal" | "relaxed"} pace
 * @property {number} turn_seconds
 * @property {boolean} hints
 * @property {boolean} chat
 * @property {boolean} unrated
 * @property {boolean} locked
 */

/**
 * @typedef {object} TableInfo
 * @property {string} code
 * @property {string} game
 * @property {Record<string, boolean | number>} options
 * @property {"lobby" | "playing" | "finished" | "halted"} status
 * @property {number | null} host
 * @property {string | null} match
 * @property {(Sitter | null)[]} seats
 * @property {number} played
 * @property {number[] | null} teams
 * @property {House} house
 * @property {number} spectators
 * @property {number | null} paused
 * @property {number[]} stand_ins
 * @property {number[]} resigned
 * @property {number[]} abandon
 * @property {number[]} again
 */

/**
 * @typedef {object} View
 * @property {number | null} seat
 * @property {TableInfo} table
 * @property {Layout | null} layout
 * @property {Record<string, Zone>} zones
 * @property {Record<string, Piece>} pieces
 * @property {Prompt | null} prompt
 * @property {Waiting | null} waiting
 * @property {Result | null} result
 */

/** @typedef {{type: string} & Record<string, any>} TableEvent */

/**
 * How a view came about. When it came `whole`, the events are the log so far.
 * @typedef {{whole: boolean, ops: Op[], events: TableEvent[]}} Change
 */

export {};
