"""How the search ranks lines of play without touching the values that a game gave."""

from typing import Any, TypeAlias

MAX_DEPTH = 250
"""The longest line, in plies, that a search follows. It keeps well inside Python's recursion limit."""

Score: TypeAlias = tuple[int, float, int]
"""Who has won, the game's value, and a tie-break. Scores compare as numbers do, and MAX wants the highest.

The first is 1 if MAX has won, -1 if MIN has, and 0 for a tie or an estimate. So a won game outranks every estimate,
whatever their values. The tie-break is higher for MAX's sooner win or later loss.
"""

Line: TypeAlias = tuple[Any, ...]
"""Moves, in the order of play."""

NO_MOVES: Line = ()
MINUS_INFINITY: Score = (-2, 0.0, 0)
INFINITY: Score = (2, 0.0, 0)
NO_LEAF = 3
"""It stands first in what is given for the score of a state where play goes on."""


def finished(outcome: float, plies: int) -> Score:
    """The score of a game that ends after that many plies."""
    winner = 1 if outcome > 0 else -1 if outcome < 0 else 0
    return winner, outcome, -winner * plies


def delayed(score: Score, plies: int) -> Score:
    """The same score, had the game ended that many plies later."""
    winner, value, tiebreak = score
    return winner, value, tiebreak - winner * plies


def just_above(score: Score) -> Score:
    """No score lies between the two, so together they are a null window."""
    winner, value, tiebreak = score
    return winner, value, tiebreak + 1


def just_below(score: Score) -> Score:
    winner, value, tiebreak = score
    return winner, value, tiebreak - 1


def clamped(score: Score, low: Score, high: Score) -> Score:
    return low if score < low else high if score > high else score
