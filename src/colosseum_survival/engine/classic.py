"""The search of the agent `minimax`, compiled, so that the experiments can afford thousands of its games.

A property test holds it to the very same moves. It is compiled apart from the engine, when this module is imported.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from colosseum_survival.engine.board.node import INFINITE, MAX_PLY, MOVES, WIN, Node, decode, encode, place
from colosseum_survival.engine.board.rules import (
    best_ending,
    final_value,
    find_reach,
    grow,
    list_moves,
    on_side,
    play,
    prepare_root,
    reach,
)
from colosseum_survival.engine.board.territory import territories
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.memory import Int32s, Struct, struct
from colosseum_survival.engine.lowlevel.vectors import count, east_of, nonempty, only, south_of
from colosseum_survival.rules import Move, Position

_MOVES_SORTED = 4  # past the first few, a cutoff is unlikely, and sorting costs more than it saves


class Weights(NamedTuple):
    """Of the heuristics in `games.heuristics`. Keep them small: a sum must stay well short of a win."""

    defence: int = 0
    attack: int = 0
    grid: int = 0
    clearance: int = 0
    territory: int = 0


@struct
class _Node(Node):
    killer: int


@struct
class _Task(Struct):
    stack: Annotated[_Node, MAX_PLY + 1]
    weights: Annotated[Int32s, len(Weights())]
    history: Annotated[Int32s, 2 * MOVES]
    level: int  # twice the heuristic of a level game, which is what a tie is worth


@kernel
def _move_count(node: _Node, pawn: int, blocked: int) -> int:
    cells, total = reach(node, pawn, blocked), 0
    for side in range(4):
        total += count(cells & on_side(node.east, node.south, side))
    return total


@kernel
def _cell_weight(node: _Node, cell: int) -> int:
    return min(cell >> 4, node.size - 1 - (cell >> 4)) + min(cell & 15, node.size - 1 - (cell & 15))


@kernel
def _clearance(node: _Node, pawn: int) -> int:
    walled = ~(node.east & east_of(node.east) & node.south & south_of(node.south))
    cells, steps = only(pawn), 0
    while not nonempty(cells & walled):
        cells, steps = grow(node.east, node.south, cells), steps + 1
    return steps


@kernel
def _heuristic(task: _Task, node: _Node, me: int, foe: int) -> int:
    defence, attack, grid = task.weights[0], task.weights[1], task.weights[2]
    total = grid * (_cell_weight(node, me) - _cell_weight(node, foe))
    if defence:
        total += defence * _move_count(node, me, foe)
    if attack:
        total -= attack * _move_count(node, foe, me)
    if task.weights[3]:
        total += task.weights[3] * (_clearance(node, me) - _clearance(node, foe))
    if task.weights[4]:
        mine, theirs = territories(node.east, node.south, node.live, only(me), only(foe))
        total += task.weights[4] * (count(mine) - count(theirs))
    return total


@kernel
def _estimate(task: _Task, node: _Node) -> int:
    """For the side to move, though the heuristic always takes the view of the player at the root."""
    is_foe = node.ply & 1
    value = 2 * _heuristic(task, node, node.foe if is_foe else node.me, node.me if is_foe else node.foe) - task.level
    return -value if is_foe else value


@kernel
def _bring_forward(task: _Task, node: _Node, index: int) -> None:
    """Swap in the killer, or else the move that has most often been best."""
    chosen, most = index, -1
    for later in range(index, node.move_count):
        move = node.moves[later]
        merit = 1 << 40 if move == node.killer else task.history[MOVES * (node.ply & 1) + move]
        if merit > most:
            chosen, most = later, merit
    node.moves[index], node.moves[chosen] = node.moves[chosen], node.moves[index]


@entry
def _negamax(task: _Task, node: _Node, depth: int, alpha: int, beta: int) -> int:
    """The root's moves are given, in order of preference, and its `killer` is left as the first of the best."""
    if node.ply == 0:
        prepare_root(node)
        task.level = _heuristic(task, node, node.me, node.foe) + _heuristic(task, node, node.foe, node.me)
    else:
        find_reach(node)
        if best_ending(node)[1] > 0:
            return WIN - node.ply - 1
        list_moves(node)
    best = -INFINITE
    for index in range(node.move_count):
        if node.ply and index < _MOVES_SORTED:
            _bring_forward(task, node, index)
        move = node.moves[index]
        if play(node, move, node + 1):
            value = final_value(node, node + 1)
        elif depth == 1:
            value = -_estimate(task, node + 1)
        else:
            value = -_negamax(task, node + 1, depth - 1, -beta, -max(alpha, best))
        if value > max(alpha, best):
            node.killer = move
            task.history[MOVES * (node.ply & 1) + move] += depth
        best = max(best, value)
        if best >= beta:
            break
    return best


class ClassicSearch:
    def __init__(self, depth: int, weights: Weights) -> None:
        self._depth, self._task = depth, _Task.new()
        self._task.weights[:] = weights

    def first_best(self, position: Position, moves: Sequence[Move]) -> Move:
        """Of these legal moves, the first with the best minimax value."""
        root = self._task.stack[0]
        place(root, position)
        root.moves[: len(moves)], root.move_count = list(map(encode, moves)), len(moves)
        _negamax(self._task, root, self._depth, -INFINITE, INFINITE)
        return decode(root.killer)
