"""Exact results: alpha-beta to the end of the game."""

from colosseum_survival.engine import table
from colosseum_survival.engine.board import best_ending, final_value, play, settle, survey
from colosseum_survival.engine.lowlevel.jit import entry
from colosseum_survival.engine.movepick import next_move, rank_moves, reward
from colosseum_survival.engine.state import DECIDED, INFINITE, NO_MOVE, WIN, Node, Worker, stopped


@entry
def prove(worker: Worker, node: Node, goal: int) -> int:
    """Whether the side to move can get `goal`: 1 asks for a win, and 0 for at least a tie."""
    ply = node.ply
    if ply == 0:
        settle(node)
    if stopped(worker):
        return 0
    worker.nodes += 1
    key = table.key_of(node)
    found = table.probe(worker, key)
    value = table.value_in(found, ply)
    certain = table.depth_in(found) == table.SOLVED or abs(value) >= DECIDED
    if ply and certain and table.bounds_in(found) & (table.LOWER if value >= goal else table.UPPER):
        return value
    survey(node)
    best_move, margin = best_ending(node)
    best = WIN - ply - 1 if margin > 0 else 0 if margin == 0 else -INFINITE
    if best < goal:
        rank_moves(worker, node)
    while best < goal:
        move = next_move(node)
        if move == NO_MOVE:
            break
        value = final_value(node) if play(node, move) else -prove(worker, node + 1, 1 - goal)
        if stopped(worker):
            return 0
        if value > best:
            best, best_move = value, move
    if best >= goal:
        reward(worker, node, best_move, 2)
    if ply == 0:
        worker.root_move = best_move
    table.record(worker, key, ply, best_move, best, table.LOWER if best >= goal else table.UPPER, table.SOLVED)
    return best
