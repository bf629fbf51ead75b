// The shapes that the server sends: see docs/socket.md. Written by scripts/page-types, from
// app/rules/engine/shapes.py and app/tables/model/shapes.py: change them there.

/** @import { Op } from "../patch.js" */
/** @import { Text } from "../texts.js" */

/**
 * @typedef {object} View
 * @property {number | null} seat
 * @property {Layout | null} layout
 * @property {Record<string, Zone>} zones
 * @property {Record<string, Piece>} pieces
 * @property {Waiting | null} waiting
 * @property {Prompt | null} prompt
 * @property {Result | null} result
 * @property {TableInfo} table
 * @property {boolean} [removed]
 */

/**
 * @typedef {object} Layout
 * @property {"round" | "strip"} seating
 * @property {LayoutNode[]} top
 * @property {LayoutNode[]} centre
 * @property {LayoutNode[][]} seats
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
 * @typedef {object} Zone
 * @property {Record<string, Card>} cards
 * @property {number} [count]
 */

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {string | null} face
 * @property {number | string} [at]
 * @property {boolean} [up]
 * @property {boolean} [secret]
 */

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
 * @typedef {object} Waiting
 * @property {number[]} seats
 * @property {number} [due_next]
 * @property {Text} [say]
 * @property {number} [closes_in]
 * @property {number} [bot_in]
 */

/**
 * @typedef {object} Prompt
 * @property {string} id
 * @property {Text} say
 * @property {Option[]} options
 * @property {boolean} optional
 * @property {Form} [text]
 * @property {number} [closes_in]
 * @property {boolean} [back]
 * @property {number} [bot_in]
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

/**
 * @typedef {object} Form
 * @property {string} option
 * @property {Field[]} fields
 */

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {number} max
 * @property {string[]} samples
 */

/**
 * @typedef {object} Result
 * @property {number[]} winners
 * @property {number[]} scores
 * @property {number[]} ranks
 * @property {Text} reason
 * @property {Line[]} sheet
 * @property {Text} unit
 * @property {boolean} [cooperative]
 */

/**
 * @typedef {object} Line
 * @property {Text} label
 * @property {(number | string | null)[]} values
 * @property {string} [art]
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
 * @property {Undo | null} undo
 * @property {Record<string, number[]>} missing
 * @property {Leaver[]} left
 * @property {Loan[]} loans
 * @property {number[]} reading
 * @property {number | null} ends_in
 * @property {Round | null} tournament
 */

/**
 * @typedef {object} Sitter
 * @property {string} name
 * @property {number} avatar
 * @property {string | null} player
 * @property {string | null} bot
 * @property {string | null} guardian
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
 * @property {boolean} listed
 * @property {boolean} undo
 * @property {boolean} slow
 * @property {number} turn_days
 */

/**
 * @typedef {object} Undo
 * @property {number} id
 * @property {number} seat
 * @property {"cards" | "chance" | "since" | "nothing"} showed
 * @property {boolean} rated
 * @property {number | null} refused_by
 */

/**
 * @typedef {object} Leaver
 * @property {number} seat
 * @property {string} name
 * @property {number} avatar
 */

/**
 * @typedef {object} Loan
 * @property {number} seat
 * @property {string} player
 * @property {string | null} name
 * @property {"asked" | "granted" | "refused" | "withdrawn" | "returned"} stage
 * @property {number[]} missing
 * @property {boolean} rated
 */

/**
 * @typedef {object} Round
 * @property {string} code
 * @property {number} round
 * @property {number} number
 * @property {number | null} ends_in
 * @property {boolean} finishing
 * @property {number[]} left
 */

/**
 * @typedef {object} MoveNews
 * @property {"move"} type
 * @property {string} from
 * @property {string} to
 * @property {string} [was]
 * @property {string} [id]
 * @property {string | null} [face]
 */

/**
 * @typedef {object} ShuffleNews
 * @property {"shuffle"} type
 * @property {string} zone
 * @property {string[]} from
 */

/**
 * @typedef {object} TurnNews
 * @property {"turn"} type
 * @property {string} zone
 * @property {string} [was]
 * @property {string} [id]
 * @property {string | null} [face]
 */

/**
 * @typedef {object} WalkNews
 * @property {"walk"} type
 * @property {string} piece
 * @property {string[]} route
 */

/**
 * @typedef {object} SaidNews
 * @property {"log" | "shout"} type
 * @property {Text} text
 */

/**
 * @typedef {object} ReportNews
 * @property {"report"} type
 * @property {Text} text
 * @property {Line[]} sheet
 */

/**
 * @typedef {object} ChatNews
 * @property {"chat"} type
 * @property {string | null} player
 * @property {string} name
 * @property {string | null} [text]
 * @property {string} [reaction]
 */

/**
 * @typedef {object} HintNews
 * @property {"hint"} type
 * @property {string} prompt
 * @property {string} option
 * @property {Text} why
 */

/**
 * @typedef {object} WhyNews
 * @property {"why"} type
 * @property {string} prompt
 * @property {string} tap
 * @property {Text} text
 */

/** @typedef {MoveNews | ShuffleNews | TurnNews | WalkNews | SaidNews | ReportNews | ChatNews | HintNews | WhyNews} News */

/** @typedef {{type: News["type"]} & Record<string, any>} TableEvent */

/**
 * How a view came about. When it came `whole`, the events are the log so far.
 * @typedef {{whole: boolean, ops: Op[], events: TableEvent[]}} Change
 */

export {};
