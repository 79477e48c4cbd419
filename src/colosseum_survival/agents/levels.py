"""The engine at a strength that people can beat. benchmarks/levels.py measures each step of the ladder."""

import math
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from colosseum_survival.rules import Position

if TYPE_CHECKING:
    from colosseum_survival.engine import Engine, Evaluation, Result

FULL_STRENGTH = 8


class Level(NamedTuple):
    """A player that looks only so far, and then wavers among the moves that seem best."""

    evaluation: "Evaluation"
    depth: int | None
    nodes: int
    candidates: int
    temperature: float
    """A move that scores this much less than another is played 1/e times as often."""

    def choose(self, engine: "Engine", position: Position, seconds: float | None, rng: Random) -> "Result":
        """`engine` must have this level's evaluation. A win that it sees is always taken."""
        options = engine.analyse(position, self.candidates, seconds, depth=self.depth, nodes=self.nodes)
        best = options[0]
        if best.proven == "win":
            return best
        weights = [math.exp((option.score - best.score) / self.temperature) for option in options]
        return rng.choices(options, weights)[0]


# The first two count cells, as a newcomer does, and the first never looks at the reply.
LEVELS = {
    1: Level("territory", depth=1, nodes=50_000, candidates=12, temperature=3.0),
    2: Level("territory", depth=2, nodes=50_000, candidates=8, temperature=2.5),
    3: Level("learned", depth=2, nodes=50_000, candidates=8, temperature=2.5),
    4: Level("learned", depth=3, nodes=50_000, candidates=4, temperature=0.8),
    5: Level("learned", depth=4, nodes=50_000, candidates=3, temperature=0.7),
    6: Level("learned", depth=None, nodes=3_000, candidates=3, temperature=0.4),
    7: Level("learned", depth=None, nodes=8_000, candidates=2, temperature=0.15),
}
