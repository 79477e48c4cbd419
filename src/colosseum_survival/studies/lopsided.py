"""Lopsided starts: one side is ahead, but not so far that it wins whoever plays it."""

from collections.abc import Iterable, Iterator
from itertools import cycle
from random import Random

from colosseum_survival.arena.limits import COURSE_SIZES, read_sizes
from colosseum_survival.engine import Engine
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.rules import Position

_MAX_TRIES = 5000


def lopsided_starts(
    *,
    sizes: str | int | Iterable[int] = COURSE_SIZES,
    seed: int | None = None,
    low: float = 0.58,
    high: float = 0.75,
    nodes: int = 5000,
) -> Iterator[Position]:
    """An endless run of different starts, each a few random moves from one of the course's.

    Args:
        sizes: The board sizes, which are taken in turn.
        seed: The same seed gives the same starts, while the engine stays the same.
        low: The least share of the points that the engine must expect for the side that is ahead.
        high: The most.
        nodes: How far the engine searches to judge a start.

    Raises:
        InputError: An argument is out of range, or no more starts can be found between `low` and `high`.
    """
    sizes, nodes = read_sizes(sizes), whole_number("nodes", nodes)
    if not 0.5 <= low < high < 1:
        raise InputError(f"`low` must be below `high`, and both from 0.5 to under 1, not {low:g} and {high:g}")
    engine, rng = Engine(table_mb=2), Random(seed)
    seen: set[Position] = set()

    def is_lopsided(position: Position, nodes: int) -> bool:
        engine.clear()
        points = engine.search(position, nodes=nodes).points or 0.0
        return low <= max(points, 1 - points) <= high

    for size in cycle(sizes):
        for _ in range(_MAX_TRIES):
            start = _after_random_moves(size, rng)
            if start.is_over() or start in seen:
                continue
            if is_lopsided(start, 1 + nodes // 10) and is_lopsided(start, nodes):  # a glance rules most of them out
                seen.add(start)
                yield start
                break
        else:
            raise InputError(
                f"{_MAX_TRIES:,} tries gave no new start of size {size}: set `low` and `high` further apart"
            )


def _after_random_moves(size: int, rng: Random) -> Position:
    position = Position.random(size, rng.getrandbits(64))
    for _ in range(rng.randint(1, size // 2)):
        if moves := position.legal_moves():
            position = position.play_unchecked(rng.choice(moves))
    return position
