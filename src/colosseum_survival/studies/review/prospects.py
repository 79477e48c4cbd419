"""A search's result in the unit of a review."""

from typing import TYPE_CHECKING

from colosseum_survival.reasons import Assessment

if TYPE_CHECKING:
    from colosseum_survival.engine import Result


def expected_points(result: "Result") -> float:
    """`result.points`, for a search with the default evaluation, which always has them."""
    return Assessment.of(result).points
