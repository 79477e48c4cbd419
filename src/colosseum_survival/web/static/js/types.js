// What the server sends. A cell is the text `row,col`, and a move is `row,col,side`.

/** @typedef {"a" | "b"} Player */

/**
 * A position, with all that the page needs to draw it and to take a move in it.
 * @typedef {object} Frame
 * @property {string} position
 * @property {number} size
 * @property {Player} turn
 * @property {Record<Player, string>} pawns
 * @property {string[]} walls  The inner walls, each as the move to its right or lower side.
 * @property {string[]} moves  The legal moves.
 * @property {Record<string, number>} steps  How many steps it takes to walk to each cell in reach.
 * @property {Record<Player, string[]>} territory
 * @property {{winner: Player | null, cells: [number, number]} | null} outcome
 */

/**
 * One of the engine's lines.
 * @typedef {object} Line
 * @property {string[]} moves
 * @property {number} prospects  A's expected points, from 0 to 1.
 * @property {Player | "tie" | null} proven  The winner with best play.
 */

/** @typedef {{lines: Line[], depth: number, nodes: number, seconds: number}} Analysis */

/**
 * A game from a file of records.
 * @typedef {object} GameRecord
 * @property {string} a
 * @property {string} b
 * @property {string} start
 * @property {string[]} moves
 * @property {[number, number] | null} cells  Null after a forfeit.
 * @property {Player | null} winner
 * @property {"resigned" | "unfinished" | null} ending
 * @property {string | null} contradiction  Why the result can't be right.
 * @property {{ply: number, player: Player, kind: string, detail: string}[]} faults
 */

/**
 * Why a move is good or bad.
 * @typedef {object} Why
 * @property {string} kind
 * @property {string} text
 * @property {boolean} is_mistake
 * @property {string} move
 * @property {string[]} line  The play after the move.
 * @property {string | null} better
 * @property {string | null} threat
 * @property {Player | null} threat_by
 * @property {string | null} gap
 * @property {number} step  The text, the threat and the gap are of the position after so many moves, `move` the first.
 */

/**
 * A move that cost its player some of the expected point.
 * @typedef {object} Mistake
 * @property {number} ply
 * @property {Player} player
 * @property {string} move
 * @property {number} cost
 * @property {string} tag  Its part in the game, such as "turning point".
 * @property {string} note  Its figures, in a sentence.
 * @property {Why} why
 */

/**
 * @typedef {object} Review
 * @property {(number | null)[]} prospects  A's. Null where the review has yet to come.
 * @property {Mistake[]} mistakes  The one that mattered most is first.
 * @property {string[]} summary
 * @property {boolean} is_complete
 */

/**
 * On a move that the user tried. If it is not accepted, the line refutes it.
 * @typedef {object} Verdict
 * @property {boolean} accepted
 * @property {Why} why
 * @property {string | null} [reply]  In a puzzle, the defence to an accepted move.
 */

/**
 * @typedef {object} Puzzle
 * @property {string} position
 * @property {string[]} solutions  Every move that wins.
 * @property {number} length  The fewest moves that it takes.
 * @property {[number, number]} difficulty
 * @property {string} [source]  The game of the user's that it is from.
 * @property {string} [played]  In that game.
 */

/**
 * A node of a tree. Nodes are numbered depth first, so those from it to `last` are its subtree.
 * @typedef {object} TreeNode
 * @property {number} id  Its number in the tree as given, which stays when the moves are put in another order.
 * @property {number | null} parent
 * @property {number} last
 * @property {number} depth
 * @property {number} x
 * @property {number} width  Of its shape.
 * @property {number} room  The width that it takes with its labels.
 * @property {"max" | "min"} role
 * @property {string} title  What a sentence calls it.
 * @property {string} caption
 * @property {string} move  That leads to it, in a game.
 * @property {string | null} value  A leaf's.
 */

/**
 * @typedef {object} Step
 * @property {"enter" | "leaf" | "update" | "cut" | "return"} kind
 * @property {number} node
 * @property {string} alpha
 * @property {string} beta
 * @property {string} label  The node's value so far, such as `≤ 2`.
 * @property {number} line  Of the pseudocode.
 * @property {number | null} child
 * @property {number | null} cause
 * @property {number[]} skipped
 * @property {string} text
 */

/**
 * @typedef {object} Trace
 * @property {"max" | "min"} root
 * @property {string} read  Its size, who moves first and why, and what was set aside, in words.
 * @property {TreeNode[]} nodes
 * @property {string[]} states  Of a game, one a node.
 * @property {Step[]} steps
 * @property {string[]} pseudocode
 * @property {number[]} best_line
 * @property {number} pruned  How many leaves are never read.
 */

export {};
