"""How long the review of a 12x12 game takes, for close games, which are the longest, and for careless ones.

python benchmarks/review.py [GAMES]
"""

import sys
import time

from colosseum_survival import Position
from colosseum_survival.arena import Limits, play_game
from colosseum_survival.studies.review import review_game

PAIRINGS = (("engine:level=7", "engine:level=7"), ("engine:level=1", "engine:level=2"))


def main(games: int = 1) -> None:
    for a, b in PAIRINGS:
        for seed in range(games):
            start = Position.random(12, seed)
            moves = play_game(a, b, start, seed=seed, limits=Limits.of(time=60)).moves
            began = time.process_time()
            proven = sum(map(bool, review_game(start, moves).proofs()))
            seconds = time.process_time() - began
            print(f"{a} v {b}: {len(moves)} moves, {proven} positions proven, {seconds:.1f} s of processor", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
