"""Small proofs, by a plain depth-first search. It asks only the policy, and so is several times cheaper for a node."""

from colosseum_survival.engine.board.node import MOVES, NO_MOVE
from colosseum_survival.engine.common.movepick import next_move, rank_moves, update_history
from colosseum_survival.engine.common.worker import SearchNode, stopped
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.vectors import highest_bit
from colosseum_survival.engine.solver.moves import enter, list_safe_moves, refutation, sort_by_policy
from colosseum_survival.engine.solver.numbers import (
    UNKNOWN,
    is_disproven,
    is_solved,
    key_for,
    look_up,
    plies_of,
    remember,
    solved,
)
from colosseum_survival.engine.solver.state import Solver

_WORTH_SORTING = 9  # safe moves, where all are expected to fail
_HISTORY_BONUS = 120  # for each doubling of a proof's nodes


@kernel
def _enter_next(solver: Solver, node: SearchNode, goal: int, hopeful: int, tried: int) -> int:
    """Enter the next safe move and give it, or else `NO_MOVE`."""
    frame = solver.frames + node.ply
    while hopeful:
        move = next_move(solver.worker, node)
        if move == NO_MOVE or refutation(solver, node, move, goal) == NO_MOVE:
            return move
    if tried == frame.count:
        return NO_MOVE
    enter(node, frame.moves[tried])
    return frame.moves[tried]


@entry
def depth_first(solver: Solver, node: SearchNode, goal: int, hopeful: int, node_limit: int) -> int:
    """The position's `numbers` if it is solved before the worker has so many nodes, and else `UNKNOWN`.

    A `hopeful` mover is expected to need only its first move. Otherwise all will be searched, so their order hardly
    matters. Needs `find_reach`.
    """
    worker, key, start = solver.worker, key_for(solver, node, goal), solver.worker.nodes
    known = look_up(solver, node, key)
    if is_solved(known):
        return known
    if start >= node_limit or stopped(worker):
        return UNKNOWN
    if hopeful:
        rank_moves(worker, node, 0)
        node.hint = NO_MOVE
    else:
        list_safe_moves(solver, node, goal)
        if (solver.frames + node.ply).count >= _WORTH_SORTING:
            sort_by_policy(solver, node)
    longest, plies = NO_MOVE, 2
    for tried in range(MOVES):
        move = _enter_next(solver, node, goal, hopeful, tried)
        if move == NO_MOVE:
            break
        after = depth_first(solver, node + 1, 1 - goal, int(tried > 0 or not hopeful), node_limit)
        if after == UNKNOWN:
            return UNKNOWN
        if is_disproven(after):
            update_history(worker, node, move, _HISTORY_BONUS * highest_bit(worker.nodes - start + 1))
            return remember(solver, key, move, solved(True, plies_of(after) + 1), worker.nodes - start)
        if plies_of(after) >= plies:
            longest, plies = move, plies_of(after) + 1
    return remember(solver, key, longest, solved(False, plies), worker.nodes - start)
