"""The agent `engine`."""

from pathlib import Path
from random import Random

from colosseum_survival.agents.base import require_positive, time_limit
from colosseum_survival.agents.levels import FULL_STRENGTH, LEVELS
from colosseum_survival.engine import Engine, Evaluation
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.rules import Move, Position


class EngineAgent:
    """With `depth`, `nodes` or a `level` below 8, a seed plays the same on any machine, unless the clock runs out."""

    def __init__(
        self,
        seed: int | None = None,
        *,
        level: int = FULL_STRENGTH,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        evaluation: Evaluation | None = None,
        threads: int = 1,
        table_mb: int = 32,
        reductions: bool = True,
        weights: Path | None = None,
        constants: Path | None = None,
    ) -> None:
        require_positive(time=time, depth=depth, nodes=nodes)
        whole_number("level", level, high=FULL_STRENGTH)
        self._level, self._rng = LEVELS.get(level), Random(seed)
        if self._level:
            _refuse_beside(level, depth=depth, nodes=nodes, evaluation=evaluation)
            evaluation, nodes = self._level.evaluation, self._level.nodes
        self._time, self._depth, self._nodes = time, depth, nodes
        self._engine = Engine(
            evaluation or "learned",
            threads=threads,
            table_mb=table_mb,
            reductions=reductions,
            weights=weights,
            constants=constants,
        )

    def choose(self, position: Position, seconds: float | None = None) -> Move:
        seconds = time_limit(self._time, seconds, ends_anyway=bool(self._depth or self._nodes))
        if self._level:
            result = self._level.choose(self._engine, position, seconds, self._rng)
        else:
            result = self._engine.search(position, seconds, depth=self._depth, nodes=self._nodes)
        self.info = {"depth": result.depth, "nodes": result.nodes}
        return result.move


def _refuse_beside(level: int, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise InputError(f"level {level} sets its own {name}: give level or {name}, not both")
