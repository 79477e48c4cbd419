"""The order in which moves are searched.

`node.ranks[i]` is the score of `node.moves[i]` above the index i, so that the largest rank names the next move.
"""

from colosseum_survival.engine.board import list_moves
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.vectors import largest_of
from colosseum_survival.engine.state import MOVE_BITS, MOVES, NO_MOVE, Node, Worker

TAKEN = -(1 << 31)
HISTORY_LIMIT = 8192


@kernel
def rank_moves(worker: Worker, node: Node) -> None:
    """List and score the legal moves. Needs `survey`."""
    list_moves(node)
    history = worker.history + MOVES * (node.ply & 1)
    for index in range(node.move_count):
        move = node.moves[index]
        node.ranks[index] = (HISTORY_LIMIT if move == node.killer else history[move]) << MOVE_BITS | index
    for index in range(32):
        node.ranks[node.move_count + index] = TAKEN


@kernel
def next_move(node: Node) -> int:
    """The best move not yet taken, or `NO_MOVE`."""
    rank = TAKEN
    for start in range(0, node.move_count, 32):
        rank = max(rank, largest_of(node.ranks + start))
    if rank == TAKEN:
        return NO_MOVE
    node.ranks[rank & MOVES - 1] = TAKEN
    return node.moves[rank & MOVES - 1]


@kernel
def reward(worker: Worker, node: Node, move: int, plies: int) -> None:
    """Remember a move that cut the search."""
    history, bonus = worker.history + MOVES * (node.ply & 1), min(4 * plies * plies, 512)
    history[move] += bonus - history[move] * bonus // HISTORY_LIMIT
    node.killer = move
