"""Fits `SCALE` in engine/result.py to games, and prints the table in docs/review.md. It repeats exactly.

python benchmarks/prospects.py [GAMES] [SEED]

A weak level opens each game, so that either side may be well ahead. The position is scored as a review scores it, and
then the engine plays both sides to the end. Half of the games fit the scale, and the other half test it.
"""

import math
import sys
from itertools import pairwise
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from colosseum_survival import Engine, Position
from colosseum_survival.agents.levels import LEVELS
from colosseum_survival.arena.limits import COURSE_SIZES
from colosseum_survival.arena.stats.elo import Z_95
from colosseum_survival.engine.result import points_of_score

OPENER, NODES, PLAYING_NODES = LEVELS[2], 40_000, 3_000
BANDS = (0.5, 0.55, 0.65, 0.75, 0.85, 0.95, 1.0)


class Sample(NamedTuple):
    """A score, and the points that followed, both for the side that was ahead."""

    score: float
    points: float


def sample(engine: Engine, rng: Random) -> Sample | None:
    """None if the opening left nothing to estimate."""
    size = rng.choice(COURSE_SIZES)
    position = Position.random(size, rng.randrange(2**32))
    engine.clear()
    for _ in range(rng.randrange(size * size * 2 // 3)):
        position = position.play(OPENER.choose(engine, position, None, rng).move)
        if position.is_over():
            return None
    result, mover = engine.search(position, nodes=NODES), position.turn
    if result.proven:
        return None
    engine.clear()
    while (outcome := position.outcome()) is None:
        position = position.play(engine.search(position, nodes=PLAYING_NODES).move)
    points = 0.5 if outcome.winner is None else float(outcome.winner == mover)
    return Sample(result.score, points) if result.score >= 0 else Sample(-result.score, 1 - points)


def log_loss(samples: list[Sample], scale: float) -> float:
    pairs = ((points_of_score(score, scale), points) for score, points in samples)
    return -fmean(points * math.log(guess) + (1 - points) * math.log(1 - guess) for guess, points in pairs)


def print_table(samples: list[Sample], scale: float) -> None:
    print("| Prospects | Games | Predicted | Scored (95% interval) |\n| --- | ---: | ---: | ---: |")
    for low, high in pairwise(BANDS):
        band = [(guess, points) for score, points in samples if low <= (guess := points_of_score(score, scale)) < high]
        if len(band) > 1:
            guesses, points = zip(*band, strict=True)
            scored = f"{fmean(points):.0%} ± {100 * Z_95 * stdev(points) / math.sqrt(len(band)):.0f}"
            print(f"| {low:.0%} to {high:.0%} | {len(band)} | {fmean(guesses):.0%} | {scored} |")


def main(games: int = 2800, seed: int = 2) -> None:
    engine, rng = Engine(table_mb=4), Random(seed)
    samples: list[Sample] = []
    while len(samples) < games:
        if found := sample(engine, rng):
            samples.append(found)
    scale = min((tenths / 10 for tenths in range(5, 200)), key=lambda scale: log_loss(samples[::2], scale))
    print(f"SCALE = {scale}\n")
    print_table(samples[1::2], scale)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
