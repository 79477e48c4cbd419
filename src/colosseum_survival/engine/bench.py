"""A fixed set of searches, whose node count and lines are the search's fingerprint."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple
from zlib import crc32

from colosseum_survival.engine.engine import Engine, Evaluation
from colosseum_survival.rules import Position, Side

SIZES = range(6, 13)


class Speed(NamedTuple):
    nodes: int
    seconds: float
    fingerprint: int = 0  # a checksum of the lines and scores found

    @property
    def rate(self) -> int:
        return round(self.nodes / self.seconds)

    def to_json(self) -> dict[str, float]:
        return self._asdict() | {"seconds": round(self.seconds, 6), "nodes_per_second": self.rate}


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


def total(speeds: Iterable[Speed]) -> Speed:
    nodes, seconds, fingerprints = zip(*speeds, strict=True)
    return Speed(sum(nodes), sum(seconds), crc32(str(fingerprints).encode()))


def bench(evaluation: Evaluation, depth: int | None, nodes: int | None = None) -> dict[int, Speed]:
    engine, speeds = Engine(evaluation), {}
    for size in SIZES:
        results = [engine.search(position, depth=depth, nodes=nodes) for position in bench_positions(size)]
        speeds[size] = total(Speed(r.nodes, r.seconds, crc32(f"{r.line} {r.score}".encode())) for r in results)
    return speeds
