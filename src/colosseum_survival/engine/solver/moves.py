"""The moves that the solver must search: the safe ones, after which the opponent can't reach its goal at once.

No move that ends the game is safe. A position in which one would reach the goal is never searched.
"""

from colosseum_survival.engine.alphabeta import table
from colosseum_survival.engine.board.node import NO_MOVE
from colosseum_survival.engine.board.rules import (
    best_ending,
    find_reach,
    first,
    grow,
    on_side,
    play,
    walk,
    wall_ends,
    with_wall,
    zone,
)
from colosseum_survival.engine.common.movepick import next_move, policy_gap, rank_moves
from colosseum_survival.engine.common.worker import SearchNode, stopped
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.memory import prefetch
from colosseum_survival.engine.lowlevel.vectors import Cells, count, nonempty, only
from colosseum_survival.engine.solver.numbers import key_for
from colosseum_survival.engine.solver.state import Solver

_ENDS = -1  # in place of the reply to a move that ends the game


@kernel
def enter(node: SearchNode, move: int) -> SearchNode:
    """The position after a safe move, with its reach."""
    play(node, move, node + 1)
    find_reach(node + 1)
    return node + 1


@entry
def refutation(solver: Solver, node: SearchNode, move: int, goal: int) -> int:
    """The reply that reaches the opponent's goal at once. For a safe move it is `NO_MOVE`, and the move is entered."""
    child = node + 1
    solver.worker.nodes += not stopped(solver.worker)
    if play(node, move, child):
        return _ENDS
    prefetch(table.bucket_of(solver.table, key_for(solver, child, 1 - goal)))
    find_reach(child)
    reply, margin = best_ending(child)
    return reply if margin >= 1 - goal else NO_MOVE


@kernel
def _way_to(node: SearchNode, cell: int) -> Cells:
    """The cells of one shortest walk of the side to move, to a cell in its reach."""
    way = last = only(cell)
    for steps in range((node.size - 1) >> 1, 0, -1):
        near = walk(node, node.me, node.foe, steps)
        if not nonempty(last & near):
            last = only(first(grow(node.east, node.south, last) & near))
            way |= last
    return way


@entry
def list_safe_moves(solver: Solver, node: SearchNode, goal: int) -> None:
    """Fill the node's frame. Needs `find_reach`.

    If a reply shuts a door that was there before the move, on a room that is too small, then it refutes every move in
    that room but those on the opponent's way to the door. No other can block that way, or build a wall across it.
    """
    frame, cells = solver.frames + node.ply, node.reach
    frame.count = 0
    for side in range(4):
        left = on_side(node.east, node.south, side)
        while nonempty(left & cells):
            cell = first(left & cells)
            left &= ~only(cell)
            reply = refutation(solver, node, 4 * cell + side, goal)
            if reply == NO_MOVE:
                frame.moves[frame.count] = 4 * cell + side
                frame.count += 1
            elif reply != _ENDS and wall_ends(node, reply)[0] == wall_ends(node, reply)[1]:
                east, south = with_wall(node, reply)
                room = zone(east, south, only(cell))
                if node.area - 2 * count(room) >= 1 - goal:
                    cells &= ~room | _way_to(node + 1, reply >> 2)


@entry
def sort_by_policy(solver: Solver, node: SearchNode) -> None:
    """Put the frame's moves in the order of `movepick`, and give each its gap."""
    frame = solver.frames + node.ply
    for index in range(frame.count):
        solver.listed[frame.moves[index]] = True
    rank_moves(solver.worker, node, 0)
    node.hint, index = NO_MOVE, 0
    while index < frame.count:
        move = next_move(solver.worker, node)
        if solver.listed[move]:
            frame.moves[index], frame.gaps[index], solver.listed[move] = move, policy_gap(node), False
            index += 1
