"""A fixed set of searches, whose node count is the search's fingerprint."""

from random import Random
from typing import NamedTuple

from colosseum_survival.engine.engine import Engine, Evaluation
from colosseum_survival.rules import Position, Side

SIZES = range(6, 13)


class Speed(NamedTuple):
    nodes: int
    seconds: float

    @property
    def rate(self) -> int:
        return round(self.nodes / self.seconds)

    def to_json(self) -> dict[str, float]:
        return {"nodes": self.nodes, "seconds": round(self.seconds, 6), "nodes_per_second": self.rate}


def bench_positions(size: int) -> list[Position]:
    """A start, and the same with ever more walls scattered over it. None depends on how the engine plays."""
    rng, start = Random(size), Position.random(size, seed=size)
    board, found = start.board, [start]
    for _ in range(2):
        for _ in range(size * size // 5):
            walled = board.with_wall((rng.randrange(size), rng.randrange(size)), rng.choice((Side.RIGHT, Side.DOWN)))
            board = walled if walled.zone(start.a) == board.zone(start.a) else board
        found.append(Position(board, start.a, start.b))
    return found


def bench(evaluation: Evaluation, depth: int) -> dict[int, Speed]:
    engine, speeds = Engine(evaluation), {}
    for size in SIZES:
        results = [engine.search(position, depth=depth) for position in bench_positions(size)]
        speeds[size] = Speed(sum(result.nodes for result in results), sum(result.seconds for result in results))
    return speeds
