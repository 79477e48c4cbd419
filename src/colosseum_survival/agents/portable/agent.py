"""The single-file player as one of our own agents."""

import time
from math import inf

from colosseum_survival.agents.base import require_positive, thinking_time
from colosseum_survival.agents.portable.search import MAX_DEPTH, Search
from colosseum_survival.agents.portable.state import Grid, State
from colosseum_survival.rules import GameOverError, Move, Position, Side


class PortableAgent:
    """Searches until the first of its limits: `time` in seconds, `depth` in plies, `nodes` in boards evaluated.

    It has no randomness, so the seed changes nothing.
    """

    def __init__(
        self, seed: int | None = None, *, time: float | None = None, depth: int | None = None, nodes: int | None = None
    ) -> None:
        require_positive(time=time, depth=depth, nodes=nodes)
        self._time, self._depth, self._nodes = time, depth, nodes
        self._search: Search | None = None

    def choose(self, position: Position, seconds: float | None = None) -> Move:
        if position.is_over():
            raise GameOverError
        off_the_clock = self._time is None and seconds is None and (self._depth or self._nodes)
        deadline = inf if off_the_clock else time.perf_counter() + thinking_time(self._time, seconds)
        if self._search is None or self._search.grid.size != position.size:
            self._search = Search(Grid(position.size))
        move = self._search.run(
            to_state(position, self._search.grid), deadline, self._depth or MAX_DEPTH, self._nodes or inf
        )
        return to_move(move, position.size)


def to_state(position: Position, grid: Grid | None = None) -> State:
    size = position.size
    walls = [
        4 * (row * size + col) + side
        for row in range(size)
        for col in range(size)
        for side in (Side.RIGHT, Side.DOWN)
        if position.board.has_wall((row, col), side) and position.board.holds(side.beyond((row, col)))
    ]
    me, foe = (row * size + col for row, col in (position.mover, position.opponent))
    return State.with_walls(grid or Grid(size), walls, me, foe)


def to_move(move: int, size: int) -> Move:
    return Move(*divmod(move >> 2, size), Side(move & 3))
