"""A stand-in for the agent `minimax` that plays the same moves, far faster."""

from random import Random
from typing import Literal

from colosseum_survival.agents.minimax import DEFAULT_DEPTH, by_preference
from colosseum_survival.engine.classic import ClassicSearch, Weights
from colosseum_survival.rules import Move, Position

WEIGHTS = {
    "mobility": Weights(defence=1, attack=1),
    "defence": Weights(defence=1),
    "attack": Weights(attack=1),
    "grid": Weights(grid=1),
    "clearance": Weights(clearance=1),
    "territory": Weights(territory=1),
    "mobility+4*clearance": Weights(defence=1, attack=1, clearance=4),
}


class CompiledMinimax:
    def __init__(
        self,
        seed: int | None = None,
        *,
        depth: int = DEFAULT_DEPTH,
        heuristic: str = "mobility",
        ties: Literal["centre", "random"] = "centre",
    ) -> None:
        self._search = ClassicSearch(depth, WEIGHTS[heuristic])
        self._rng = Random(seed) if ties == "random" else None

    def choose(self, position: Position, seconds: float | None = None) -> Move:
        return self._search.first_best(position, by_preference(position, self._rng))
