"""The last two plies of the search, where nearly all of its leaves are, done in batches."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from colosseum_survival.agents.portable.budget import Budget
from colosseum_survival.agents.portable.lanes import Lanes
from colosseum_survival.agents.portable.state import MOVES, NO_MOVE, WIN, State, from_other_side
from colosseum_survival.agents.portable.table import EXACT, MAX_DEPTH, Table

if TYPE_CHECKING:
    from colosseum_survival.agents.portable.lanes import Array


class Horizon:
    """Exact searches of one and two plies, which also watch the budget."""

    def __init__(self, size: int) -> None:
        self.lanes = Lanes(size)
        self.budget = Budget()
        # For each side, by the parity of the ply, how much credit each move has earned by being best.
        self.history = np.zeros((2, MOVES), np.int64)
        self._one_ply_table = Table()
        self._replies = [NO_MOVE] * MAX_DEPTH

    def children(self, state: State) -> tuple[Array, Array]:
        """Every move, and what the position after it is worth to the side that makes it."""
        self.budget.check(self.lanes.leaves)
        moves = self.lanes.moves(state)
        return moves, self.lanes.values(state, moves)

    def one_ply(self, state: State) -> tuple[int, int]:
        """The best value and its move."""
        key = state.key()
        value, move = self._one_ply_table.probe(key, 1, -WIN, WIN)
        if value is None:
            moves, values = self.children(state)
            best = values.argmax()
            value, move = int(values[best]), int(moves[best])
            self._one_ply_table.store(key, 1, EXACT, value, move)
        return value, move

    def two_plies(self, state: State, ply: int, alpha: int, beta: int, first: int) -> tuple[int, int]:
        """The best value and its move. At or below alpha the value is an upper bound, at or above beta a lower."""
        value = self._answer(state, ply, first, beta)
        if value >= beta:
            return value, first
        moves = self.lanes.moves(state)
        other_value, other = self.best_of(state, moves[moves != first], ply, max(alpha, value), beta)
        return (other_value, other) if other_value > value else (value, first)

    def best_of(self, state: State, moves: Array, ply: int, alpha: int, beta: int) -> tuple[int, int]:
        """`two_plies` among these moves alone.

        The best reply to one move refutes most of the others too. So the latest is tried on them all in one batch,
        and only a move that survives gets a search of its own.
        """
        best, best_move, bounds = -WIN, NO_MOVE, np.full(len(moves), WIN)
        while len(moves):
            floor = max(alpha, best)
            self._tighten(state, self._replies[ply], moves, bounds, floor)
            top = bounds.argmax()
            if bounds[top] <= floor:
                return (int(bounds[top]), int(moves[top])) if bounds[top] > best else (best, best_move)
            move, bounds[top] = int(moves[top]), -WIN
            value = self._answer(state, ply, move, beta)
            if value >= beta:
                return value, move
            if value > best:
                best, best_move = value, move
        return best, best_move

    def _answer(self, state: State, ply: int, move: int, beta: int) -> int:
        """A move's value after the best reply, which is kept if it refutes."""
        child = state.play(move)
        if child.is_over():
            return -child.value()
        value, reply = self.one_ply(child)
        if -value < beta:
            self._replies[ply] = reply
            self.history[ply + 1 & 1, reply] += 1
        return -value

    def _tighten(self, state: State, reply: int, moves: Array, bounds: Array, floor: int) -> None:
        """Lower each bound above `floor` to what its move is worth after `reply`, where that reply is legal.

        The two moves commute, so the reply is played first, once for all. If a move ends the game, one more wall in
        the opponent's zone can only flatter it, so the bound still holds.
        """
        unrefuted = bounds > floor
        blocking = state.cells_blocking(reply >> 2) if state.is_open(reply) and unrefuted.any() else None
        if blocking is None:
            return
        allows_reply = np.ones(MOVES, bool)
        allows_reply[from_other_side(reply)] = False
        for cell in blocking:
            allows_reply[4 * cell : 4 * cell + 4] = False
        (batch,) = (unrefuted & allows_reply[moves]).nonzero()
        if len(batch):
            bounds[batch] = np.minimum(bounds[batch], self.lanes.values(state.passed().play(reply), moves[batch]))
