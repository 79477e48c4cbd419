"""The single-file player as one of our own agents."""

import time
from math import inf

from colosseum_survival.agents.base import require_positive, time_limit
from colosseum_survival.agents.portable.search import Search
from colosseum_survival.agents.portable.state import ROW, State
from colosseum_survival.agents.portable.table import MAX_DEPTH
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
        seconds = time_limit(self._time, seconds, ends_anyway=bool(self._depth or self._nodes))
        deadline = time.perf_counter() + (seconds or inf)
        if self._search is None or self._search.size != position.size:
            self._search = Search(position.size)
        move = self._search.run(to_state(position), deadline, self._depth or MAX_DEPTH, self._nodes or inf)
        return to_move(move)


def to_state(position: Position) -> State:
    me, foe = (ROW * row + col for row, col in (position.mover, position.opponent))
    return State(position.board.open_right, position.board.open_down, me, foe, position.max_steps)


def to_move(move: int) -> Move:
    return Move(*divmod(move >> 2, ROW), Side(move & 3))
