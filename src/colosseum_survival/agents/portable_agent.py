"""The single-file player as one of our own agents."""

import time
from math import inf
from pathlib import Path

from colosseum_survival.agents.base import require_positive, time_limit
from colosseum_survival.portable.batch import Batch, one_board
from colosseum_survival.portable.evaluator import Evaluator
from colosseum_survival.portable.packing import load_network
from colosseum_survival.portable.search import Search
from colosseum_survival.rules import GameOverError, Move, Position, Side


class BestFirstAgent:
    """Searches until the first of its limits: `time` in seconds, `nodes` in positions evaluated, or `depth`.

    That counts batches, each of which takes the tree at most one ply deeper.
    """

    def __init__(
        self, evaluator: Evaluator, time: float | None = None, depth: int | None = None, nodes: int | None = None
    ) -> None:
        require_positive(time=time, depth=depth, nodes=nodes)
        self._evaluator, self._time, self._depth, self._nodes = evaluator, time, depth, nodes
        self._search: Search | None = None
        self.info: dict[str, float] = {}

    def choose(self, position: Position, seconds: float | None = None) -> Move:
        if position.is_over():
            raise GameOverError
        seconds = time_limit(self._time, seconds, ends_anyway=bool(self._depth or self._nodes))
        deadline = time.perf_counter() + (seconds or inf)
        search, self._search = self._search, None  # an exception leaves its tree half grown
        if search is None or search.size != position.size:
            search = Search(position.size, self._evaluator)
        move = search.run(to_board(position), deadline, self._depth or inf, self._nodes or inf)
        self._search, self.info = search, {"depth": search.depth, "nodes": search.leaves}
        return to_move(move)


class PortableAgent(BestFirstAgent):
    """With the engine's networks. The search has no randomness, so the seed changes nothing."""

    def __init__(
        self,
        seed: int | None = None,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        weights: Path | None = None,
    ) -> None:
        super().__init__(load_network(weights), time, depth, nodes)


def to_board(position: Position) -> Batch:
    east, south = (
        [cells >> 16 * row & 0xFFFF for row in range(position.size)]
        for cells in (position.board.open_right, position.board.open_down)
    )
    return one_board(east, south, *(16 * row + col for row, col in (position.mover, position.opponent)))


def to_move(move: int) -> Move:
    return Move(*divmod(move >> 2, 16), Side(move & 3))
