"""How often the 95% interval of a match covers the truth, and how wide it is, beside the plain normal interval.

python benchmarks/intervals.py [MATCHES]
"""

import math
import sys

import numpy as np

from colosseum_survival.arena import estimate_elo, score_of

SCORES = np.linspace(0, 1, 5)
PAIRS = (5, 6, 7, 8, 10, 12, 15, 20, 30, 50, 100, 200)


def independent(win: float, tie: float) -> np.ndarray:
    """The chances of 0 to 2 points, if a pair's games have nothing in common."""
    return np.convolve(*[[1 - win - tie, tie, win]] * 2)


KINDS = {
    "equal, no ties": independent(0.5, 0),
    "equal, 10% ties": independent(0.45, 0.1),
    "equal, 25% ties": independent(0.375, 0.25),
    "equal, 60% ties": independent(0.2, 0.6),
    "equal, 80% ties": independent(0.1, 0.8),
    "equal, 90% ties": independent(0.05, 0.9),
    "equal, 80% of pairs level": np.array([0.1, 0, 0.8, 0, 0.1]),
    "equal, 20% of pairs level": np.array([0.3, 0.1, 0.2, 0.1, 0.3]),
    "65%, no ties": independent(0.65, 0),
    "64%, 68% ties": independent(0.3, 0.68),
    "92%, 4% ties": independent(0.9, 0.04),
}


def ours(pairs: np.ndarray) -> tuple[float, float]:
    *_, low, high = estimate_elo(pairs.tolist())
    return 0 if low is None else score_of(low), 1 if high is None else score_of(high)


def normal(pairs: np.ndarray) -> tuple[float, float]:
    mean = pairs @ SCORES / pairs.sum()
    half = 1.96 * math.sqrt(pairs @ (SCORES - mean) ** 2) / pairs.sum()
    return mean - half, mean + half


def main(matches: int = 20_000) -> None:
    rng = np.random.default_rng(0)
    print(f"{'':26}{'least coverage':>16}{'normal':>16}{'width at 200 pairs':>20}")
    for name, chances in KINDS.items():
        truth, coverage, width = chances @ SCORES, {ours: [], normal: []}, {}
        for count in PAIRS:
            results, times = np.unique(rng.multinomial(count, chances, matches), axis=0, return_counts=True)
            for interval, found in coverage.items():
                low, high = np.array([interval(pairs) for pairs in results]).T
                found.append((times @ ((low <= truth) & (truth <= high)) / matches, count))
                width[interval] = times @ (high - low)
        least = "".join("{:>9.1%} at {:<3}".format(*min(found)) for found in coverage.values())
        print(f"{name:26}{least}{width[ours] / width[normal]:>20.3f}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
