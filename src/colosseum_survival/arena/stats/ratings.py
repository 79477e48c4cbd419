"""Ratings of many agents: the Bradley-Terry model, fitted by maximum likelihood, with a tie as half a win.

The scale is that of a match's Elo, and the ratings average zero.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.arena.stats.elo import Z_95
from colosseum_survival.arena.stats.tally import Tally

_ELO = 400 / math.log(10)
_PRIOR_GAMES = 0.5
"""Each agent is given this much of a tie with an average one, which keeps a perfect score's rating finite."""
_PRIOR_PAIRS = 10
"""Until there are well over this many pairs, games are taken to vary as much as coin tosses do."""

Array = NDArray[np.float64]


class Rating(NamedTuple):
    elo: float
    margin: float
    """Half the 95% interval."""


def rate(tally: Tally) -> dict[str, Rating]:
    index = {name: number for number, name in enumerate(sorted(tally.agents))}
    games, points = np.zeros((len(index), len(index))), np.zeros(len(index))
    for (one, another), (score, _) in tally.pairings():
        games[index[one], index[another]] = games[index[another], index[one]] = score.games
        points[index[one]] += score.points
        points[index[another]] += score.games - score.points
    strengths = _fit(games, points)
    covariance = np.linalg.inv(_information(games, strengths))
    about_the_mean = covariance.diagonal() - 2 * covariance.mean(axis=0) + covariance.mean()
    margins = Z_95 * _ELO * np.sqrt(about_the_mean * _dispersion(tally, dict(zip(index, strengths, strict=True))))
    elos = _ELO * (strengths - strengths.mean())
    return {name: Rating(float(elos[number]), float(margins[number])) for name, number in index.items()}


def _fit(games: Array, points: Array) -> Array:
    """Newton's method. The likelihood is concave, and short steps keep it from overshooting."""
    strengths = np.zeros(len(points))
    for _ in range(200):
        expected = (games * _chances(strengths)).sum(axis=1)
        slope = points - expected + _PRIOR_GAMES * (0.5 - _logistic(strengths))
        step = np.linalg.solve(_information(games, strengths), slope)
        longest = np.abs(step).max()
        strengths += step / max(1.0, longest)
        if longest < 1e-9:
            break
    return strengths


def _information(games: Array, strengths: Array) -> Array:
    chances, against_average = _chances(strengths), _logistic(strengths)
    weights = games * chances * (1 - chances)
    diagonal: Array = np.diag(weights.sum(axis=1) + _PRIOR_GAMES * against_average * (1 - against_average))
    return diagonal - weights


def _chances(strengths: Array) -> Array:
    return _logistic(strengths[:, None] - strengths)


def _logistic(leads: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(leads / 2)


def _dispersion(tally: Tally, strengths: dict[str, float]) -> float:
    """How much the pairs vary, over what the model expects. Ties, and starts that favour one colour, make it less."""
    seen = expected = pairs = 0.0
    for (one, another), (_, counts) in tally.pairings():
        chance = 0.5 + 0.5 * math.tanh((strengths[one] - strengths[another]) / 2)
        seen += sum(count * (halves / 4 - chance) ** 2 for halves, count in enumerate(counts))
        expected += sum(counts) * chance * (1 - chance) / 2
        pairs += sum(counts)
    free = pairs - (len(strengths) - 1)  # the fit itself has used up some of the variation
    if free <= 0 or not expected:
        return 1.0
    telling = min(free, 8 * expected)  # a pair whose result is foregone tells little
    return (telling * (seen / expected) * (pairs / free) + _PRIOR_PAIRS) / (telling + _PRIOR_PAIRS)
