"""A search of each of many positions, each as a new engine would make it.

So a result depends neither on the other positions nor on the threads. Python would cost a short search a third of its
time, so a kernel runs the iterations of the best-first search, and leaves to `Searcher.deepen` only the positions
that call for another search too.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import takewhile
from threading import Event, Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.engine.batches.boards import Boards, with_zones
from colosseum_survival.engine.batches.pieces import in_pieces
from colosseum_survival.engine.batches.rows import Row, Rows, load, position_of, rows_of
from colosseum_survival.engine.board.node import DECIDED, MAX_PLY, NO_LIMIT, decode
from colosseum_survival.engine.common.movepick import forget_moves
from colosseum_survival.engine.common.worker import stopped
from colosseum_survival.engine.limits import Limits
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.memory import Float32s, Int16s, Int64s, Struct, address_of, struct
from colosseum_survival.engine.mcts import tree
from colosseum_survival.engine.mcts.state import MOST_EDGES, BestFirst
from colosseum_survival.engine.mcts.visit import grow, nodes_of_iteration
from colosseum_survival.engine.result import Result
from colosseum_survival.engine.searcher import Searcher, proof_of, result_of
from colosseum_survival.rules import GameOverError, Position

SHORT = 5000  # nodes, up to which the kernel is worth using
_PIECE_NODES = 20_000
_FIGURES = 4  # of a row: its value, its nodes, and where its line and its visits end in `moves`


@struct
class _Job(Struct):
    search: BestFirst
    rows: Row
    count: int
    nodes: int
    figures: Int64s
    moves: Int16s
    shares: Float32s  # beside `moves`


@kernel
def _search(search: BestFirst, nodes: int) -> bool:
    """Whether the best-first search was enough: it found neither a loss to resist nor a tie to prove."""
    search.worker.nodes, search.worker.node_limit[0], iteration = 0, nodes, 1
    while True:
        grow(search, search.worker.nodes + nodes_of_iteration(iteration))
        if search.value >= DECIDED:
            return True
        if search.value <= -DECIDED or search.line_ends:
            return False
        if stopped(search.worker):
            return True
        iteration += 1


@entry
def _search_rows(job: _Job) -> int:
    """Gives how many `moves` it has listed. A row that needs more than this search gets no line."""
    search, end = job.search, 0
    for index in range(job.count):
        tree.clear(search)
        forget_moves(search.worker)
        load(job.rows + index, search.path.position)
        if not _search(search, job.nodes):
            search.line_length = search.visited_count = 0
        figures = job.figures + _FIGURES * index
        for step in range(search.line_length):
            job.moves[end + step] = search.line[step]
        end += search.line_length
        figures[0], figures[1], figures[2] = search.value, search.worker.nodes, end
        for step in range(search.visited_count):
            job.moves[end + step], job.shares[end + step] = search.visited[step], search.shares[step]
        end += search.visited_count
        figures[3] = end
    return end


class ManySearches:
    """One call of `Engine.search_many`. Each of the searchers has a table of its own."""

    def __init__(
        self, positions: Iterable[Position | str], limits: Limits, on_progress: Callable[[int, int], object] | None
    ) -> None:
        rows = positions.rows if isinstance(positions, Boards) else with_zones(rows_of(positions))
        if len(over := rows["my_cells"].nonzero()[0]):
            raise GameOverError(f"row {over[0]}: {GameOverError()}")
        self._rows, self._limits, self._on_progress = rows, limits, on_progress
        self._results: list[Result | None] = [None] * len(rows)
        self._done, self._reporting, self._halted = 0, Lock(), Event()

    def run(self, searchers: Sequence[Searcher], stop: Event | None) -> list[Result]:
        """If it is stopped, the results up to the first position that is not finished."""
        nodes = self._limits.nodes or NO_LIMIT
        is_short = nodes <= SHORT and searchers[0].is_best_first(self._limits)
        length = max(1, min(_PIECE_NODES // max(nodes, 50), len(self._rows) // len(searchers) // 4)) if is_short else 1

        def work(searcher: Searcher, piece: slice) -> None:
            rows = self._rows[piece]
            found = self._short(searcher, rows, nodes) if is_short else [None]
            self._results[piece] = [result or self._whole(searcher, rows, index) for index, result in enumerate(found)]
            with self._reporting:
                self._done += len(rows)
                if self._on_progress and not self._halted.is_set():
                    self._on_progress(self._done, len(self._rows))

        def halt() -> None:
            self._halted.set()
            for searcher in searchers:
                searcher.halt()

        in_pieces(len(self._rows), length, [partial(work, searcher) for searcher in searchers], halt, stop)
        return list(takewhile(bool, self._results))  # type: ignore[arg-type]

    def _short(self, searcher: Searcher, rows: Rows, nodes: int) -> list[Result | None]:
        began, room = time.perf_counter(), len(rows) * (MAX_PLY + MOST_EDGES)
        figures = np.empty((len(rows), _FIGURES), np.int64)
        arrays: list[NDArray[Any]] = [figures, np.empty(room, np.int16), np.empty(room, np.float32)]
        job = _Job(searcher.best_first.address, address_of(rows), len(rows), nodes, *map(address_of, arrays))
        listed = _search_rows(job)
        if self._halted.is_set():  # one of the searches may have been cut short
            return [None] * len(rows)
        pace = (time.perf_counter() - began) / max(1, figures[:, 1].sum().item())
        moves, shares = list(map(decode, arrays[1][:listed].tolist())), arrays[2][:listed].tolist()
        found: list[Result | None] = []
        start = 0
        for value, count, middle, end in figures.tolist():
            line, visits = tuple(moves[start:middle]), dict(zip(moves[middle:end], shares[middle:end], strict=True))
            found.append(
                result_of(line, value, len(line), proof_of(value), visits, count, count * pace) if line else None
            )
            start = end
        return found

    def _whole(self, searcher: Searcher, rows: Rows, index: int) -> Result | None:
        limits = Limits(None, self._limits.depth, self._limits.nodes)
        searcher.forget()
        searcher.start(position_of(rows[index]), min(limits.nodes or NO_LIMIT, NO_LIMIT))
        if self._halted.is_set():  # `start` has undone the halt
            return None
        *_, (line,) = searcher.deepen(limits)
        return None if self._halted.is_set() else searcher.result_of(line, searcher.nodes, limits.elapsed)
