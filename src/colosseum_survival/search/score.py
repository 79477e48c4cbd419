"""How the search ranks lines of play without touching the values that a game gave."""

from math import inf
from typing import Any, TypeAlias

MAX_DEPTH = 250
"""The longest line, in plies, that a search follows. It keeps well inside Python's recursion limit."""

Score: TypeAlias = tuple[float, float]
"""A value, and then a tie-break for the distance to the end: the higher for MAX's sooner win or later loss.

Scores compare as numbers do. The tie-break is 0 for an estimate or a tie, so a finished game also outranks
an estimate of the same value, even an infinite one.
"""

Line: TypeAlias = tuple[Any, ...]
"""Moves, in the order of play."""

NO_MOVES: Line = ()
_INSTANT = 10 * MAX_DEPTH
MINUS_INFINITY: Score = (-inf, -inf)
INFINITY: Score = (inf, inf)


def finished(outcome: float, ply: int) -> Score:
    """The score of a game that ends `ply` moves after the root."""
    return outcome, _INSTANT - ply if outcome > 0 else ply - _INSTANT if outcome < 0 else 0


def delayed(score: Score, plies: int) -> Score:
    """The same score, had the game ended that many plies later."""
    value, tiebreak = score
    return (value, tiebreak - plies) if tiebreak >= 1 else (value, tiebreak + plies) if tiebreak <= -1 else score


def window_around(score: Score) -> tuple[Score, Score]:
    """An alpha and a beta with only this score between them."""
    value, tiebreak = score
    return (value, tiebreak - 0.5), (value, tiebreak + 0.5)
