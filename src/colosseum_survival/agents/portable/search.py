"""Deepening alpha-beta with a table, killers, history and late-move reductions."""

from __future__ import annotations

import time

import numpy as np

from colosseum_survival.agents.portable.budget import LimitReachedError
from colosseum_survival.agents.portable.horizon import Horizon
from colosseum_survival.agents.portable.state import NO_MOVE, WIN, State
from colosseum_survival.agents.portable.table import LOWER, MAX_DEPTH, UPPER, Table

LATE, VERY_LATE = 4, 16
"""After this many moves that don't lose, a node searches the next ones one ply, and two plies, less deep."""
WIDTH, WIDTH_A_PLY, ROOT_WIDTH = 20, 2, 60
"""A node gives up after `WIDTH + WIDTH_A_PLY * depth` such moves, and the root after `ROOT_WIDTH` more."""
LAST_START = 0.7
"""A new depth would show nothing in what is left after this share of the time."""


class Search:
    """The player for one board size. It keeps its table from move to move.

    After `run`, `move`, `value` and `depth` are its answer. A value of WIN or -WIN is a proof: a node leaves moves
    untried only once it has one that does not lose.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.horizon = Horizon(size)
        self.table = Table()
        self.move, self.value, self.depth = NO_MOVE, 0, 0
        self._killers = [[NO_MOVE, NO_MOVE] for _ in range(MAX_DEPTH + 1)]

    @property
    def leaves(self) -> int:
        """The boards that the last run evaluated."""
        return self.horizon.lanes.leaves

    def run(self, state: State, deadline: float, max_depth: int = MAX_DEPTH, max_leaves: float = float("inf")) -> int:
        """The best move found by `deadline`, on the clock of `time.perf_counter`. The first ply is always searched."""
        horizon, start = self.horizon, time.perf_counter()
        horizon.lanes.leaves = 0
        horizon.budget.start(float("inf"), float("inf"))
        self.depth = 1
        self.value, self.move = horizon.one_ply(state)
        horizon.budget.start(deadline, max_leaves)
        horizon.budget.fade()
        horizon.history //= 4
        last_start = start + LAST_START * (deadline - start)
        try:
            while self.depth < min(max_depth, MAX_DEPTH) and abs(self.value) < WIN and time.perf_counter() < last_start:
                self.value = self._search(state, self.depth + 1, 0, -WIN, WIN)
                self.depth += 1
        except LimitReachedError:
            pass
        return self.move

    def _search(self, state: State, depth: int, ply: int, alpha: int, beta: int) -> int:
        """The value of a game that is not over. At or below alpha it is an upper bound, at or above beta a lower."""
        key = state.key()
        value, move = self.table.probe(key, depth, alpha, beta)
        if value is None or (not ply and value != WIN):
            if ply and depth <= 3 and alpha + 1 == beta > -WIN + 1:
                # A side that is far enough ahead before it has moved will stay ahead.
                self.horizon.lanes.leaves += 1
                standing = state.value() - (depth - 1)
                if standing >= beta:
                    return standing
            first = self._first_move(state, ply, move if ply else self.move)
            if depth == 2:
                value, move = self.horizon.two_plies(state, ply, alpha, beta, first)
            else:
                value, move = self._try_moves(state, depth, ply, alpha, beta, first)
            self.table.store(key, depth, LOWER * (value > alpha) | UPPER * (value < beta), value, move)
            if value > alpha:
                self._remember(move, depth, ply)
        if not ply and value > -WIN:  # In a lost game, keep the move that held out longest.
            self.move = move
        return value

    def _try_moves(self, state: State, depth: int, ply: int, alpha: int, beta: int, first: int) -> tuple[int, int]:
        """The best value and its move, at three plies or more. The other moves are listed only if `first` fails."""
        best, best_move = -WIN, first
        width = WIDTH + WIDTH_A_PLY * depth + (0 if ply else ROOT_WIDTH)
        waiting, tried = [first], 0
        while waiting and best < beta and tried < width:
            floor = max(alpha, best)
            reduction = 0 if tried < LATE else 1 if tried < VERY_LATE or depth == 3 else 2
            if depth - reduction == 2:
                # These need only a two-ply test, which is far cheaper for all of them together.
                late = np.array(waiting[tried - width :][::-1])
                value, move = self.horizon.best_of(state, late, ply, floor, floor + 1)
                if value <= floor:
                    return max(best, value), best_move
                waiting.remove(move)
                reduction = 0
            else:
                move = waiting.pop()
            value = self._try_move(state.play(move), depth, reduction, ply, floor, beta, tried > 0)
            if value > best:
                best, best_move = value, move
                if not ply:
                    self.move = move
            tried += value > -WIN
            if move == first and best < beta:
                waiting = self._worst_first(state, ply, first)
        return best, best_move

    def _try_move(self, child: State, depth: int, reduction: int, ply: int, alpha: int, beta: int, scout: bool) -> int:
        """A move is searched in full only if it beats alpha with a null window, and a late one first at less depth."""
        if child.is_over():
            return -child.value()
        if reduction:
            value = -self._search(child, depth - 1 - reduction, ply + 1, -alpha - 1, -alpha)
            if value <= alpha:
                return value
        if scout and beta > alpha + 1:
            value = -self._search(child, depth - 1, ply + 1, -alpha - 1, -alpha)
            if value <= alpha:
                return value
        return -self._search(child, depth - 1, ply + 1, -beta, -alpha)

    def _first_move(self, state: State, ply: int, hint: int) -> int:
        if hint != NO_MOVE:
            return hint
        for killer in self._killers[ply]:
            if state.allows(killer):
                return killer
        return self.horizon.one_ply(state)[1]

    def _worst_first(self, state: State, ply: int, first: int) -> list[int]:
        """The other moves by their history, and then the killers, to be taken from the end. A win stands alone."""
        moves, values = self.horizon.children(state)
        if values.max() == WIN:
            return [int(moves[values.argmax()])]
        moves = moves[(values > -WIN) & (moves != first)]
        ordered: list[int] = moves[self.horizon.history[ply & 1, moves].argsort(kind="stable")].tolist()
        for killer in reversed(self._killers[ply]):
            if killer in ordered:
                ordered.remove(killer)
                ordered.append(killer)
        return ordered

    def _remember(self, move: int, depth: int, ply: int) -> None:
        killers = self._killers[ply]
        if killers[0] != move:
            killers[:] = move, killers[0]
        self.horizon.history[ply & 1, move] += depth * depth
