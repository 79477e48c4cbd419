"""Exact results: alpha-beta to the end of the game.

A proof is small if the first move tried is the best. So near the root, where a wrong one costs most, a short best-first
search chooses it.
"""

from colosseum_survival.engine.alphabeta import table
from colosseum_survival.engine.board.node import DECIDED, INFINITE, NO_MOVE, WIN
from colosseum_survival.engine.board.rules import best_ending, final_value, find_reach, play, prepare_root
from colosseum_survival.engine.common.movepick import first_move, next_move, update_history
from colosseum_survival.engine.common.worker import SearchNode, key_of, stopped
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.memory import prefetch
from colosseum_survival.engine.lowlevel.vectors import count, highest_bit
from colosseum_survival.engine.mcts.visit import visit
from colosseum_survival.engine.solver.state import Solver

_LEAST_BUDGET = 16  # of a best-first search that is worth its time


@kernel
def _budget_of(solver: Solver, node: SearchNode) -> int:
    """For a node's best-first search: the root's, halved for each edge that has been closed or cut off since."""
    root = solver.worker.stack
    gone = count(root.east) + count(root.south) - count(node.east) - count(node.south)
    return solver.root_budget >> min(gone, 63)


@entry
def prove(solver: Solver, node: SearchNode, goal: int) -> int:
    """Whether the side to move can force `goal`: 1 asks for a win, and 0 for at least a tie.

    The value is at least the result if that is >= goal, and else at most it. `solver.move` gets the move behind it.
    The root tries its killer first, even before a tie at hand, since a tie that lasts leaves the opponent room to err.
    Once the worker is `stopped`, the result means nothing.
    """
    worker, tree_node = solver.worker, solver.best_first.path + node.ply
    if node.ply == 0:
        prepare_root(node)
    if stopped(worker):
        return 0
    start, key = worker.nodes, key_of(worker, node)
    worker.nodes += 1
    prefetch(table.bucket_of(solver.table, key))
    find_reach(node)
    best_move, margin = best_ending(node)
    best = WIN - node.ply - 1 if margin > 0 else 0 if margin == 0 and node.ply else -INFINITE
    solver.move = best_move
    if best >= goal:
        return best
    known = table.probe(solver.table, node, key)
    value = table.value_in(known, node.ply)
    certain = table.depth_in(known) >= table.SOLVED or abs(value) >= DECIDED
    if node.ply and certain and table.bounds_in(known) & (table.LOWER if value >= goal else table.UPPER):
        return value
    hint, budget = table.move_in(known) if node.ply else NO_MOVE, _budget_of(solver, node)
    if node.ply and budget >= _LEAST_BUDGET:
        value, hint = visit(solver.best_first, tree_node, float(budget), 0.0, 0), node.killer
        if abs(value) >= DECIDED:
            return value - node.ply if value > 0 else value + node.ply
    move = first_move(worker, node, hint)
    tree_node.symmetric = False  # so that `expand` looks for no last move to copy
    while best < goal:
        move = move or next_move(worker, node)
        if move == NO_MOVE:
            break
        value = final_value(node, node + 1) if play(node, move, node + 1) else -prove(solver, node + 1, 1 - goal)
        if stopped(worker):
            return 0
        if value > best:
            best, best_move = value, move
        move = NO_MOVE
    effort = highest_bit(worker.nodes - start)  # the table keeps what was dearest to find
    if best >= goal:
        update_history(worker, node, best_move, 50 * effort)
        node.killer = best_move
    bounds = table.LOWER if best >= goal else table.UPPER
    table.record(solver.table, key, node.ply, worker.age, best_move, best, bounds, table.SOLVED + effort)
    solver.move = best_move
    return best
