"""The statistics of a match, from its colour-swapped pairs.

`pairs` counts the pairs that the first agent ended with 0, 0.5, 1, 1.5 and 2 points. The two games of a pair share a
start, so they are not independent; the pairs are.
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal, NamedTuple

from colosseum_survival.errors import InputError
from colosseum_survival.rules.errors import quoted

Z_95 = NormalDist().inv_cdf(0.975)
_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
_FADE = 3.25  # chosen by simulation, for coverage on few pairs and width on many: see benchmarks/intervals.py


def elo_of(score: float) -> float:
    """The lead in Elo that takes this share of the points, which must lie strictly between 0 and 1."""
    return 400 * math.log10(score / (1 - score))


def score_of(elo: float) -> float:
    """The share of the points that a lead in Elo takes."""
    return 1 / (1 + 10 ** (-elo / 400))


class Estimate(NamedTuple):
    """A lead in Elo with its 95% interval. After a clean sweep the interval has one end only; the other is None."""

    elo: float
    margin: float
    """Half the interval; after a sweep, the distance to its one end."""
    los: float
    """The likelihood of superiority."""
    low: float | None
    high: float | None


def estimate_elo(pairs: Sequence[int]) -> Estimate:
    """Estimate the first agent's lead in a match.

    Args:
        pairs: How many pairs of games it ended with 0, 0.5, 1, 1.5 and 2 points.

    Returns:
        The lead in Elo, with its 95% interval. Every figure is finite, whatever the result.

    Raises:
        InputError: `pairs` is not five counts, or they are all zero.
    """
    count = _count(pairs)
    score, _ = _mean_and_squares(pairs)
    low, high = _lower_bound(pairs), 1 - _lower_bound(pairs[::-1])
    error = (score - low if score > 0.5 else high - score) / Z_95
    los = NormalDist().cdf((score - 0.5) / error)
    near_sweep = elo_of(1 - 0.25 / count)  # as if one game had been tied
    if score == 1:
        return Estimate(near_sweep, near_sweep - elo_of(low), los, elo_of(low), None)
    if score == 0:
        return Estimate(-near_sweep, near_sweep + elo_of(high), los, None, elo_of(high))
    return Estimate(elo_of(score), (elo_of(high) - elo_of(low)) / 2, los, elo_of(low), elo_of(high))


def _lower_bound(pairs: Sequence[int]) -> float:
    """The low end of the score's 95% interval: the normal one, allowing for a lost pair that has not come up yet.

    Few or like pairs understate their own spread. One more pair, lost 0-2, mends that: if all were level, it gives the
    rule of three. It weighs more after a higher score, and fades as the pairs show a spread, which leaves the usual
    interval for a long match. Wilson's bound is that of the widest spread there can be, so this is never below it.
    """
    score, squares = _mean_and_squares(pairs)
    padded = [pairs[0] + (0.5 + score) * math.exp(-squares / _FADE), *pairs[1:]]
    mean, squares = _mean_and_squares(padded)
    return max(mean - Z_95 * math.sqrt(squares) / sum(padded), wilson_interval(score, sum(pairs))[0])


def _mean_and_squares(pairs: Sequence[float]) -> tuple[float, float]:
    """The mean score of a pair, and the sum of the squared deviations from it."""
    mean = sum(n * s for n, s in zip(pairs, _SCORES, strict=True)) / sum(pairs)
    return mean, sum(n * (s - mean) ** 2 for n, s in zip(pairs, _SCORES, strict=True))


def wilson_interval(share: float, count: int) -> tuple[float, float]:
    """The 95% interval of a share of `count` independent trials."""
    pull = Z_95**2 / count
    middle, half = share + pull / 2, math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    return max(0.0, (middle - half) / (1 + pull)), min(1.0, (middle + half) / (1 + pull))


def is_clear(pairs: Sequence[int]) -> bool:
    """Whether one side leads by more than chance explains, at 95%.

    This measures the spread about an even score, so a few pairs that happen to agree don't pass for proof.
    """
    lead = sum(n * (s - 0.5) for n, s in zip(pairs, _SCORES, strict=True))
    return abs(lead) > Z_95 * math.sqrt(sum(n * (s - 0.5) ** 2 for n, s in zip(pairs, _SCORES, strict=True)))


def _count(pairs: Sequence[int]) -> int:
    if len(pairs) != 5 or min(pairs) < 0 or not sum(pairs):
        raise InputError(f"`pairs` must be five counts, not all zero, for 0 to 2 points, not {list(pairs)}")
    return sum(pairs)


@dataclass(frozen=True)
class Sprt:
    """A sequential probability ratio test: does the first agent lead by `high` Elo, or by no more than `low`?

    Args:
        low: The lead under the null hypothesis, H0.
        high: The lead under the alternative, H1.
        error: The chance of each wrong answer.

    Raises:
        InputError: `low` is not below `high`, either is beyond 1000 Elo, or `error` is not between 0 and 0.5.
    """

    low: float
    high: float
    error: float = 0.05

    def __post_init__(self) -> None:
        if not -1000 <= self.low < self.high <= 1000:
            raise InputError(f"`sprt` needs LOW below HIGH, both within 1000 Elo of 0, not {self.low:g},{self.high:g}")
        if not 0 < self.error < 0.5:
            raise InputError(f"`error`, the chance of each wrong answer, must lie between 0 and 0.5, not {self.error}")

    @classmethod
    def parse(cls, text: str) -> Sprt:
        """Read `0,10`."""
        try:
            low, high = map(float, re.findall(r"[^\s,;()\[\]]+", text.replace("−", "-")))
        except ValueError:
            raise InputError(f"`sprt` must be two leads in Elo, as in 0,10, not {quoted(text)}") from None
        return cls(low, high)

    @property
    def threshold(self) -> float:
        """The test ends when `llr` is this far from zero."""
        return math.log((1 - self.error) / self.error)

    def llr(self, pairs: Sequence[int]) -> float:
        """The generalised log-likelihood ratio of `high` to `low`."""
        counts = [n or 1e-3 for n in pairs]  # an outcome not yet seen is still possible
        return _log_likelihood(counts, score_of(self.high)) - _log_likelihood(counts, score_of(self.low))

    def decision(self, pairs: Sequence[int]) -> Literal["H0", "H1"] | None:
        """H1 for `high`, H0 for `low`, or None while more games are needed."""
        llr = self.llr(pairs)
        return None if abs(llr) < self.threshold else "H1" if llr > 0 else "H0"


def _log_likelihood(counts: Sequence[float], mean: float) -> float:
    """Up to a constant, that of the likeliest distribution of pairs with this mean.

    Its chances are the observed shares over `1 + tilt * (score - mean)`, for the tilt that gives the mean.
    """
    gaps = [(n, score - mean) for n, score in zip(counts, _SCORES, strict=True)]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(48):
        tilt = (low + high) / 2
        low, high = (tilt, high) if sum(n * gap / (1 + tilt * gap) for n, gap in gaps) > 0 else (low, tilt)
    return -sum(n * math.log1p(tilt * gap) for n, gap in gaps)
