"""How the search ranks lines of play without touching the values that a game gave."""

from math import inf
from typing import Any, TypeAlias

MAX_DEPTH = 250
"""The longest line, in plies, that a search follows. It keeps well inside Python's recursion limit."""

Score: TypeAlias = tuple[float, float]
"""A value and then, to split equal values, its haste: the higher for MAX's sooner win or later loss.

Tuples compare in just that order. Haste is 0 for an estimate or a tie, so a finished game also outranks
an estimate of the same value, even an infinite one.
"""

Line: TypeAlias = tuple[Any, ...]
"""Moves, in the order of play."""

NO_MOVES: Line = ()
_INSTANT = 10 * MAX_DEPTH
LOWEST: Score = (-inf, -inf)
HIGHEST: Score = (inf, inf)


def finished(outcome: float, ply: int) -> Score:
    """The score of a game that ends `ply` moves after the root."""
    return outcome, _INSTANT - ply if outcome > 0 else ply - _INSTANT if outcome < 0 else 0


def delayed(score: Score, plies: int) -> Score:
    """The same score, had the game ended that many plies later."""
    value, haste = score
    return (value, haste - plies) if haste >= 1 else (value, haste + plies) if haste <= -1 else score


def window_around(score: Score) -> tuple[Score, Score]:
    """An alpha and a beta with only this score between them."""
    value, haste = score
    return (value, haste - 0.5), (value, haste + 0.5)
