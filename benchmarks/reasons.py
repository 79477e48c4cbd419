"""Which reasons the turning points of lost games get. It repeats exactly.

python benchmarks/reasons.py [GAMES] [NODES] [SEED]

Levels 1 to 5 play the next level or the one after it, on sizes 6 to 12. NODES is the review's effort; 0 is its default.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

from colosseum_survival import Position
from colosseum_survival.arena import Game, Limits, play_game
from colosseum_survival.arena.limits import COURSE_SIZES
from colosseum_survival.studies.review import review_game

VAGUE = ("estimate", "forced_win", "no turning point")


def lost_games(first_seed: int) -> Iterator[Game]:
    for seed in count(first_seed):
        level, size, side = 1 + seed % 5, COURSE_SIZES[seed % 7], "ab"[seed % 2]
        pair = [f"engine:level={level},table_mb=2", f"engine:level={level + 1 + seed // 70 % 2},table_mb=2"]
        a, b = pair if side == "a" else reversed(pair)
        game = play_game(a, b, Position.random(size, seed), seed=seed, limits=Limits.of(time=60))
        if game.winner not in (side, None):
            yield game


def main(games: int = 200, nodes: int = 0, seed: int = 1000) -> None:
    kinds: Counter[str] = Counter()
    for game in islice(lost_games(seed), games):
        turning = review_game(Position.parse(game.start), game.moves, nodes=nodes or None).turning_point
        kinds[turning.why.kind if turning else "no turning point"] += 1
    print("\n".join(f"{number:5} {kind}" for kind, number in kinds.most_common()))
    print(f"{games - sum(kinds[kind] for kind in VAGUE)} of {games} turning points have a specific reason.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
