"""One thread's share of a search: iterative deepening around the kernels."""

import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from colosseum_survival.engine.limits import Limits
from colosseum_survival.engine.lowlevel.memory import address_of, fill
from colosseum_survival.engine.result import Proof
from colosseum_survival.engine.search import search
from colosseum_survival.engine.solver import prove
from colosseum_survival.engine.state import DECIDED, INFINITE, MAX_PLY, NO_MOVE, WIN, Worker, place
from colosseum_survival.engine.table import BUCKET_WORDS
from colosseum_survival.rules import Position


class Line(NamedTuple):
    """A root move and what follows it, in the kernels' numbers."""

    moves: tuple[int, ...]
    value: int
    depth: int
    proven: Proof | None


class Searcher:
    def __init__(self, table: NDArray[Any], selective: bool) -> None:
        self._table = table
        self._worker = worker = Worker.new()
        self._root = worker.stack[0]
        worker.table, worker.buckets, worker.selective = address_of(table), len(table) // BUCKET_WORDS, selective

    @property
    def nodes(self) -> int:
        return self._worker.nodes

    @property
    def stopped(self) -> bool:
        return self._worker.nodes >= self._worker.node_limit[0]

    def start(self, position: Position, nodes: int) -> None:
        place(self._root, position)
        self._worker.nodes, self._worker.node_limit[0] = 0, nodes
        self._worker.age += 1

    def halt(self) -> None:
        self._worker.node_limit[0] = 0

    def deepen(self, limits: Limits, count: int, allowed: Sequence[int] | None) -> Iterator[list[Line]]:
        """The best `count` lines after each iteration. Even a search stopped at once gives them once."""
        lines: list[Line] = []
        for depth in range(1, min(limits.depth or MAX_PLY, MAX_PLY) + 1):
            began = time.perf_counter()
            lines = self._iterate(depth, lines, count, allowed)
            yield lines
            now = time.perf_counter()
            if self.stopped or all(_is_final(line) for line in lines) or now + (now - began) / 2 > limits.deadline:
                return

    def _iterate(self, depth: int, earlier: list[Line], count: int, allowed: Sequence[int] | None) -> list[Line]:
        barred = self._worker.barred
        fill(barred, allowed is not None)
        for move in allowed or ():
            barred[move] = False
        lines: list[Line] = []
        while len(lines) < count:
            expected = next((line for line in earlier if not barred[line.moves[0]]), None)
            lines.append(expected if expected and self.stopped else self._search(depth, expected))
            barred[lines[-1].moves[0]] = True
        return sorted(lines, key=lambda line: -line.value)

    def _search(self, depth: int, expected: Line | None) -> Line:
        worker, root = self._worker, self._root
        worker.root_move = expected.moves[0] if expected else NO_MOVE
        search(worker, root, depth, -INFINITE, INFINITE)
        value, moves = worker.root_value, tuple(root.line[: root.line_length])
        # Cut short, a search still knows its best move so far, but a loss then says nothing of the other moves.
        if self.stopped and (not moves or value <= -DECIDED):
            return expected or Line((worker.root_move,), 0, 0, None)
        proven: Proof | None = "win" if value >= DECIDED else "loss" if value <= -DECIDED else None
        return Line(moves, value, depth - self.stopped, proven)

    def solve(self) -> Line | None:
        """The exact result, unless the search is stopped first."""
        worker = self._worker
        fill(worker.barred, False)
        for goal in (1, 0):
            value = prove(worker, self._root, goal)
            if self.stopped:
                return None
            if value >= goal or value <= -DECIDED:
                break
        return Line((worker.root_move,), value, 0, "win" if value > 0 else "loss" if value < 0 else "tie")


def _is_final(line: Line) -> bool:
    return line.proven == "win" or (line.proven == "loss" and line.depth >= WIN + line.value)
