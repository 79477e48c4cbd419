"""The agent `engine`."""

from pathlib import Path

from colosseum_survival.agents.base import require_positive, thinking_time
from colosseum_survival.engine import Engine, Evaluation
from colosseum_survival.rules import Move, Position


class EngineAgent:
    """With `depth` or `nodes` it plays the same on any machine, unless the referee's clock runs out first."""

    def __init__(
        self,
        seed: int | None = None,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        evaluation: Evaluation = "learned",
        threads: int = 1,
        table_mb: int = 32,
        reductions: bool = True,
        weights: Path | None = None,
    ) -> None:
        require_positive(time=time, depth=depth, nodes=nodes)
        self._time, self._depth, self._nodes = time, depth, nodes
        self._engine = Engine(evaluation, threads=threads, table_mb=table_mb, reductions=reductions, weights=weights)

    def choose(self, position: Position, seconds: float | None = None) -> Move:
        on_the_clock = seconds or self._time or not (self._depth or self._nodes)
        seconds = thinking_time(self._time, seconds) if on_the_clock else None
        return self._engine.search(position, seconds, depth=self._depth, nodes=self._nodes).move
