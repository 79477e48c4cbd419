"""Several threads against one on equal nodes, with the threads taking turns on one core. It needs Linux.

    python benchmarks/threads.py THREADS NODES PAIRS [FIRST_SEED]

So it measures what the threads lose by not knowing each other's results, for more threads than this machine has cores.
It does not see what they lose in memory that they share, which only games on the clock do.
"""

import sys
from itertools import cycle

import interleaving  # noqa: F401

from colosseum_survival import Engine, Position
from colosseum_survival.arena import estimate_elo
from colosseum_survival.engine.result import POINTS

SIZES = (7, 8, 9, 10)


def play(position: Position, first: Engine, second: Engine, nodes: int) -> float:
    """The points of the side that moves first. A proof ends the game."""
    mover, engines = position.turn, cycle([first, second])
    first.clear()
    second.clear()
    while not (result := next(engines).search(position, nodes=nodes)).proven:
        position = position.play(result.move)
        if outcome := position.outcome():
            return 0.5 if outcome.winner is None else float(outcome.winner == mover)
    return POINTS[result.proven] if position.turn == mover else 1 - POINTS[result.proven]


def main(threads: int, nodes: int, pairs: int, first_seed: int = 0) -> None:
    many, one = (Engine(threads=count, table_mb=min(32, 2 + nodes // 4000)) for count in (threads, 1))
    counts, results = [0] * 5, dict.fromkeys((1.0, 0.5, 0.0), 0)
    for seed in range(first_seed, first_seed + pairs):
        start = Position.random(SIZES[seed % len(SIZES)], seed)
        points = play(start, many, one, nodes), 1 - play(start, one, many, nodes)
        counts[round(2 * sum(points))] += 1
        for each in points:
            results[each] += 1
        elo = estimate_elo(counts)
        score = "-".join(map(str, results.values()))
        print(
            f"\r{threads} threads, {nodes:,} nodes: {score}, {elo.elo:+.0f} ± {elo.margin:.0f} Elo", end=" ", flush=True
        )
    print(f"(pairs by points: {counts})")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
