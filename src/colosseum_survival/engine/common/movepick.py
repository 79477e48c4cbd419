"""The order in which moves are searched: a remembered move first, then by the policy network and by history.

A move's rank is its score above its own number, so that the largest rank names the next move.
"""

from colosseum_survival.engine.board.node import MAX_PLY, MOVE_BITS, MOVES, NO_MOVE
from colosseum_survival.engine.board.rules import first, is_legal
from colosseum_survival.engine.common.worker import SearchNode, Worker, key_of
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.lanes import LANES
from colosseum_survival.engine.lowlevel.neural import chooser, counting_from, each, store_four, widen_four
from colosseum_survival.engine.lowlevel.vectors import WORDS, largest_below, lowest_bit, word
from colosseum_survival.engine.nn.blocks import describe_blocks
from colosseum_survival.engine.nn.features import describe, describe_row, orientation_of
from colosseum_survival.engine.nn.network import context_of, policy_logits
from colosseum_survival.engine.nn.regions import plane
from colosseum_survival.networks.features import CELL, HERE, SIDE_BITS
from colosseum_survival.networks.regions import MY, REACH

_NONE_LEFT = -(1 << 31)  # its move is NO_MOVE
_HISTORY_BITS = 14  # history stays within this many
_HISTORY_SHIFT = 5  # so that it adds at most 2 to the policy's log-odds
_ROW = LANES * len(CELL.sizes)  # the features of a row of cells
_where_open = chooser(SIDE_BITS)


@kernel
def is_allowed(worker: Worker, node: SearchNode, move: int) -> bool:
    return node.ply > 0 or not worker.barred[move]


@kernel
def first_move(worker: Worker, node: SearchNode, hint: int) -> int:
    """Start on a node's moves with the hint, or else the killer. After a cutoff by that, nothing is ranked."""
    node.rank_count = node.top_rank = node.last_rank = 0
    move = hint if is_legal(node, hint) and is_allowed(worker, node, hint) else node.killer
    node.hint = move if is_legal(node, move) and is_allowed(worker, node, move) else NO_MOVE
    return node.hint


@kernel
def next_move(worker: Worker, node: SearchNode) -> int:
    """The best move not yet given, or `NO_MOVE`."""
    if node.rank_count == 0:
        rank_moves(worker, node, 0)
    while True:
        node.last_rank = largest_below(node.ranks, node.rank_count, node.last_rank)
        node.top_rank = max(node.top_rank, node.last_rank)
        move = node.last_rank & MOVES - 1
        if move == NO_MOVE or (move != node.hint and is_allowed(worker, node, move)):
            return move


@kernel
def policy_gap(node: SearchNode) -> int:
    """How far the last move given is behind the policy's favourite, in the units of `LOG_ODDS`."""
    return node.top_rank - node.last_rank >> MOVE_BITS


@entry
def rank_moves(worker: Worker, node: SearchNode, killer_bonus: int) -> None:
    """Ready `next_move`. The bonus is in the units of `LOG_ODDS`."""
    if node.described != key_of(worker, node):
        describe(node)
    history, context = worker.history + MOVES * (node.ply & 1), context_of(worker.weights, node.features)
    filled, top, orientation = 0, first(node.reach) >> 4, orientation_of(node.features)
    describe_blocks(node, top, worker.blocks)
    for row in range(top, 12):  # a reach has no gaps between its rows
        if not plane(node, MY, REACH)[row]:
            break
        describe_row(node, row, worker.row_features + _ROW * row)
        describe_blocks(node, row + 1, worker.blocks)
    for index in range(WORDS):
        cells = word(node.reach, index)
        while cells:
            cell = 64 * index + lowest_bit(cells)
            cells &= cells - 1
            features = worker.row_features + (_ROW * (cell >> 4) + (cell & 15))
            record = widen_four(history + 4 * cell) >> each(_HISTORY_SHIFT)
            logits = policy_logits(worker.weights, orientation, context, features, worker.blocks + cell)
            ranks = (logits + record) * each(MOVES) + counting_from(4 * cell)
            store_four(node.ranks + filled, _where_open(features[LANES * HERE], ranks, each(_NONE_LEFT)))
            if killer_bonus and cell == node.killer >> 2 and node.ranks[filled + (node.killer & 3)] != _NONE_LEFT:
                node.ranks[filled + (node.killer & 3)] += killer_bonus << MOVE_BITS
            filled += 4
    for index in range(0, 16, 4):
        store_four(node.ranks + (filled + index), each(_NONE_LEFT))
    node.rank_count, node.top_rank, node.last_rank = filled, _NONE_LEFT, -_NONE_LEFT - 1


@kernel
def update_history(worker: Worker, node: SearchNode, move: int, amount: int) -> None:
    """Raise or lower a move's history. The nearer that is to its bound, the less it moves."""
    history, amount = worker.history + MOVES * (node.ply & 1), max(-4096, min(amount, 4096))
    history[move] += amount - (history[move] * abs(amount) >> _HISTORY_BITS)


@entry
def forget_moves(worker: Worker) -> None:
    """Clear the history and the killers."""
    for move in range(2 * MOVES):
        worker.history[move] = 0
    for ply in range(MAX_PLY + 1):
        (worker.stack + ply).killer = NO_MOVE
