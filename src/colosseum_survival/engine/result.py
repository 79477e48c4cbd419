"""What a search found."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from colosseum_survival.rules import Move

Proof: TypeAlias = Literal["win", "tie", "loss"]
WON = 1000
"""A win in n plies scores `WON - n`, and a loss the opposite."""
POINTS: dict[Proof, float] = {"win": 1.0, "tie": 0.5, "loss": 0.0}
SCALE = 1.3
"""The score at which the odds of the expected points are e to 1. benchmarks/prospects.py fits it to games."""
_MARGIN = 0.01  # only a proof gives 0 or 1


@dataclass(frozen=True, slots=True)
class Result:
    """`score`, `proven` and `points` are for the side to move. `line` starts with `move`."""

    move: Move
    score: float
    depth: int
    nodes: int
    seconds: float
    line: tuple[Move, ...]
    proven: Proof | None
    points: float | None = None
    """The expected points with good play: 1 for a win, and a half for a tie. With `territory`, only a proof has any."""
    visits: Mapping[Move, float] = field(default_factory=dict, hash=False, repr=False)
    """Each move's share of the best-first search, the greatest first. Alpha-beta gives all to its move."""

    def to_json(self) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "points": self.points and round(self.points, 4),
            "score": self.score,
            "depth": self.depth,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
            "line": [str(move) for move in self.line],
            "proven": self.proven,
            "visits": {str(move): round(share, 6) for move, share in self.visits.items()},
        }


def points_of_score(score: float, scale: float = SCALE) -> float:
    """For a score of the networks that is no proof."""
    return min(max((1 + math.tanh(score / scale / 2)) / 2, _MARGIN), 1 - _MARGIN)
