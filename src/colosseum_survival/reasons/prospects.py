"""From the engine's score to the points that a player can expect: 1 for a win, and a half for a tie."""

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from colosseum_survival.engine import Result

SCALE = 1.5
"""The score at which the odds are e to 1. benchmarks/prospects.py fits it to games."""

POINTS = {"win": 1.0, "tie": 0.5, "loss": 0.0}
_MARGIN = 0.01  # only a proof gives 0 or 1


def expected_points(result: "Result") -> float:
    """For the side to move, from 0 to 1, if both sides play well. The result must be of the default evaluation."""
    return POINTS[result.proven] if result.proven else points_of_score(result.score)


def points_of_score(score: float, scale: float = SCALE) -> float:
    logistic = (1 + math.tanh(score / scale / 2)) / 2
    return min(max(logistic, _MARGIN), 1 - _MARGIN)
