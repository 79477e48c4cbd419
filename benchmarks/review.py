"""How long the review of a 12x12 game takes, with its reasons, for close games and for careless ones.

python benchmarks/review.py [GAMES]

The first finding is the first mistake that `on_progress` is shown, with its reason. Run it on an idle machine: only the
processor time means anything on a busy one.
"""

import sys
import time

from colosseum_survival import Position
from colosseum_survival.arena import Limits, play_game
from colosseum_survival.cores import cores
from colosseum_survival.studies.review import Review, review_game

LEVELS = ((7, 7), (3, 4), (1, 2))


def measure(start: Position, moves: list[str]) -> str:
    began, processor = time.perf_counter(), time.process_time()
    first: list[float] = []

    def on_progress(so_far: Review) -> None:
        if not first and (mistake := so_far.losing_move or next(iter(so_far.mistakes(1)), None)) and mistake.why:
            first.append(time.perf_counter() - began)

    review = review_game(start, moves, on_progress=on_progress)
    review.to_json()
    seconds, used = time.perf_counter() - began, time.process_time() - processor
    finding = f"{first[0]:.2f} s" if first else "none"
    return f"{len(moves)} | {sum(map(bool, review.proofs()))} | {finding} | {seconds:.1f} s | {used:.1f} s"


def main(games: int = 3) -> None:
    print(f"On {len(cores())} cores:\n\n| Levels | Moves | Positions proven | First finding | Whole | Processor |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    for a, b in LEVELS:
        for seed in range(10, 10 + games):
            start = Position.random(12, seed)
            game = play_game(f"engine:level={a}", f"engine:level={b}", start, seed=seed, limits=Limits.of(time=60))
            print(f"| {a} v {b} | {measure(start, game.moves)} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
