"""The last two plies of the search, where nearly all of its leaves are, done in batches."""

from __future__ import annotations

import time

from colosseum_survival.agents.portable.lanes import Lanes
from colosseum_survival.agents.portable.state import NO_MOVE, WIN, Grid, State, members

FEW_MOVES = 24
"""Up to this many moves, a lane for each costs little more than a lane for each of their cells."""


class LimitReachedError(Exception):
    """The search is out of time or of leaves."""


class Horizon:
    """Exact searches of one and two plies.

    A value between alpha and beta is exact. One at or below alpha is an upper bound, and one at or above beta a lower.
    """

    def __init__(self, grid: Grid) -> None:
        self.lanes = Lanes(grid)
        # For each side, by the parity of the ply, how much credit each move has earned by being best.
        self.history = [[0] * len(grid.walls) for _ in range(2)]
        self.deadline = self.max_leaves = float("inf")

    def one_ply(self, state: State, alpha: int) -> tuple[int, int]:
        """The best value and its move. One lane a cell shows which few moves are worth a flood of their own."""
        lanes = self.lanes
        if time.perf_counter() > self.deadline or lanes.leaves > self.max_leaves:
            raise LimitReachedError
        destinations = state.destinations()
        cells = members(destinations)
        ceilings = dict(zip(cells, lanes.ceilings(state, cells)))
        closing = [move for move in state.closing_moves_to(destinations) if ceilings[move >> 2] > 0]
        best, best_move = max(zip(lanes.values(state, closing), closing), default=(-WIN - 1, NO_MOVE))
        for cell in sorted(cells, key=ceilings.__getitem__, reverse=True):
            ceiling = ceilings[cell]
            if ceiling <= best or ceiling <= alpha:
                return max(best, ceiling), best_move
            for move in range(4 * cell, 4 * cell + 4):
                if best < ceiling and state.is_open(move):
                    lanes.leaves += 1
                    value = state.value_of(move)
                    if value > best:
                        best, best_move = value, move
        return best, best_move

    def two_plies(
        self, state: State, ply: int, alpha: int, beta: int, first: int, others: list[int] | None
    ) -> tuple[int, int]:
        """The best value and its move, among `first` and `others`, or among all moves if `others` is None.

        The best reply to one move refutes most of the others too, so it is tried on them all in one batch.
        """
        destinations = state.destinations()
        closing = state.closing_moves_to(destinations)
        best, reply = self._answer(state, ply, first, closing, beta)
        if best >= beta:
            return best, first
        best_move = first
        bounds = dict.fromkeys(state.moves_to(destinations) if others is None else others, WIN)
        bounds.pop(first, None)
        while bounds:
            self._tighten(state, reply, bounds, max(alpha, best))
            move = max(bounds, key=bounds.__getitem__)
            if bounds[move] <= max(alpha, best):
                return max(best, bounds[move]), best_move
            del bounds[move]
            value, reply = self._answer(state, ply, move, closing, beta)
            if value > best:
                best, best_move = value, move
                if best >= beta:
                    break
        return best, best_move

    def _answer(self, state: State, ply: int, move: int, closing: list[int], beta: int) -> tuple[int, int]:
        """A move's value after the best reply, and that reply."""
        if move in closing:
            self.lanes.leaves += 1
            result = state.result_of(move)
            if result is not None:
                return result, NO_MOVE
        value, reply = self.one_ply(state.play(move), -beta)
        if -value < beta:
            self.history[ply + 1 & 1][reply] += 1
        return -value, reply

    def _tighten(self, state: State, reply: int, bounds: dict[int, int], floor: int) -> None:
        """Lower each bound above `floor` to what its move is worth after `reply`, where that reply is legal.

        The two moves commute, so the reply is played first, once for all. If a move ends the game, a wall more in
        the opponent's zone only flatters it, and the bound holds.
        """
        if reply == NO_MOVE:
            return
        blocking = state.cells_blocking(reply >> 2)
        after = State(state.grid, state.right, state.down, state.fences, state.foe, state.me).play(reply)
        same_wall = state.grid.from_other_side(reply)
        moves = [
            move for move, bound in bounds.items() if bound > floor and move >> 2 not in blocking and move != same_wall
        ]
        if len(moves) > FEW_MOVES:
            moves = self._tighten_by_cell(after, moves, bounds, floor)
        for move, value in zip(moves, self.lanes.values(after, moves)):
            if value < bounds[move]:
                bounds[move] = value

    def _tighten_by_cell(self, after: State, moves: list[int], bounds: dict[int, int], floor: int) -> list[int]:
        """Lower the bounds to their cells' ceilings, and return the moves that still deserve a lane each."""
        cells = list({move >> 2 for move in moves})
        ceilings = dict(zip(cells, self.lanes.ceilings(after, cells)))
        may_win = set(after.closing_moves_to(sum([1 << cell for cell in cells if ceilings[cell] > 0])))
        unbounded, above = [], []
        for move in moves:
            ceiling = ceilings[move >> 2]
            if move in may_win:
                unbounded.append(move)
                continue
            if ceiling < bounds[move]:
                bounds[move] = ceiling
            if ceiling > floor:
                above.append(move)
        return unbounded + above if len(above) <= FEW_MOVES else unbounded
