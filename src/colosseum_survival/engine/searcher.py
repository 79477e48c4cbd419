"""One thread's share of a search: iterative deepening around the kernels."""

import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from colosseum_survival.engine.limits import Limits
from colosseum_survival.engine.lowlevel.memory import address_of, fill
from colosseum_survival.engine.nn.weights import LoadedWeights
from colosseum_survival.engine.result import Proof
from colosseum_survival.engine.search import search
from colosseum_survival.engine.sharing import MARKS
from colosseum_survival.engine.solver import prove
from colosseum_survival.engine.state import DECIDED, INFINITE, MAX_PLY, NO_LIMIT, NO_MOVE, PLY, WIN, Worker, place
from colosseum_survival.engine.table import BUCKET_WORDS
from colosseum_survival.rules import Position

_CACHE_WORDS = 1 << 15  # of the table; a larger evaluation cache falls out of the processor's cache
_CHEAP = 5000  # nodes
_SHARE = 4  # the solver's turn is four times, or a quarter of, all that deepening has had


class Line(NamedTuple):
    """A root move and what follows it, in the kernels' numbers."""

    moves: tuple[int, ...]
    value: int
    depth: int
    proven: Proof | None
    deeper: bool = False  # whether the move and value are from an unfinished iteration after `depth`

    @property
    def standing(self) -> tuple[bool, int, bool, int]:
        """How far to trust it over another thread's. Threads stopped in one iteration have seen different moves."""
        return self.proven is not None, self.depth, self.deeper, self.value


class Searcher:
    """`shares` says that other threads search the same positions with this table, which also holds marks and cache."""

    def __init__(
        self, table: NDArray[Any], weights: LoadedWeights, learned: bool, selective: bool, shares: bool
    ) -> None:
        self._kept_alive = table, weights
        self.worker = worker = Worker.new()
        cache = min(_CACHE_WORDS, 1 << (len(table) // 4).bit_length() - 1)
        worker.cache, worker.cache_mask = address_of(table), cache - 1
        worker.table, worker.buckets = address_of(table[cache + MARKS :]), (len(table) - cache - MARKS) // BUCKET_WORDS
        worker.marks = address_of(table[cache:])
        worker.weights, worker.learned, worker.selective = weights.address, learned, selective
        worker.shares = shares
        self._root = worker.stack[0]
        self._node_limit = 0

    @property
    def nodes(self) -> int:
        return self.worker.nodes

    @property
    def stopped(self) -> bool:
        return self.worker.nodes >= self._node_limit

    def start(self, position: Position, nodes: int) -> None:
        place(self._root, position)
        self.worker.nodes = 0
        self.worker.node_limit[0] = self._node_limit = nodes
        self.worker.age += 1

    def halt(self) -> None:
        """Stop the search. This is for other threads to call."""
        self._node_limit = self.worker.node_limit[0] = 0

    def deepen(
        self, limits: Limits, count: int = 1, allowed: Sequence[int] | None = None, solving: bool = False
    ) -> Iterator[list[Line]]:
        """The best `count` lines after each iteration. Even a search stopped at once gives them once.

        Deepening proves wins and losses, but never a tie. So the solver gets a turn after each iteration that points
        to one, or after every iteration when `solving`. It finds the good moves waiting in the table.
        """
        lines: list[Line] = []
        deepened = 0
        for depth in range(1, min(limits.depth or MAX_PLY, MAX_PLY) + 1):
            began, start = time.perf_counter(), self.nodes
            lines = self._iterate(depth, lines, count, allowed)
            deepened, lasted, best = deepened + self.nodes - start, time.perf_counter() - began, lines[0]
            if count == 1 and best.proven == "loss" and self.worker.selective:
                lines = [self._resist(best, allowed)]
            elif solving and not best.proven:
                lines = [self._prove(best, _SHARE * deepened) or best]
            elif count == 1 and allowed is None and self.worker.selective and _ends_in_a_tie(best):
                lines = [self._prove(best, deepened // _SHARE) or best]
            yield lines
            # The best move takes about half of an iteration, and nothing is learned before it is done.
            if self.stopped or all(line.proven for line in lines) or time.perf_counter() + lasted / 2 > limits.deadline:
                return

    def _iterate(self, depth: int, earlier: list[Line], count: int, allowed: Sequence[int] | None) -> list[Line]:
        self._allow(allowed)
        barred = self.worker.barred
        lines: list[Line] = []
        while len(lines) < count:
            expected = next((line for line in earlier if not barred[line.moves[0]]), None)
            lines.append(expected if expected and self.stopped else self._search(depth, expected))
            barred[lines[-1].moves[0]] = True
        return sorted(lines, key=lambda line: -line.value)

    def _allow(self, moves: Sequence[int] | None) -> None:
        fill(self.worker.barred, moves is not None)
        for move in moves or ():
            self.worker.barred[move] = False

    def _search(self, depth: int, expected: Line | None) -> Line:
        root = self._root
        root.killer = expected.moves[0] if expected else NO_MOVE
        search(self.worker, root, depth * PLY, -INFINITE, INFINITE)
        # Cut short, a search still knows its best move so far, but a loss then says nothing of the other moves.
        if self.stopped and (not root.line_length or root.value <= -DECIDED):
            return expected or Line((root.line[0],), 0, 0, None)
        proven: Proof | None = "win" if root.value >= DECIDED else "loss" if root.value <= -DECIDED else None
        stopped = self.stopped
        return Line(tuple(root.line[: root.line_length]), root.value, depth - stopped, proven, stopped)

    def _resist(self, lost: Line, allowed: Sequence[int] | None) -> Line:
        """A selective proof may have missed a faster loss. Look for one at full width, while that is cheap."""
        worker, root = self.worker, self._root
        self._allow(allowed)
        learned, start = worker.learned, self.nodes
        worker.learned = worker.selective = False
        try:
            for depth in range(2, WIN + lost.value, 2):
                root.killer = lost.moves[0]
                value = search(worker, root, depth * PLY, -INFINITE, 1 - DECIDED)
                if self.stopped:
                    break
                if value <= -DECIDED:
                    return lost._replace(moves=tuple(root.line[: root.line_length]), value=value)
                if root.line[0] != lost.moves[0]:
                    lost = lost._replace(moves=(root.line[0],))
                if self.nodes - start > _CHEAP:
                    break
        finally:
            worker.learned, worker.selective = learned, True
        return lost

    def _prove(self, guess: Line, nodes: int) -> Line | None:
        """The exact result, if it can be had for so many more nodes."""
        worker, root = self.worker, self._root
        self._allow(None)
        self._limit_to(self.nodes + nodes)
        try:
            low, high, move = -INFINITE, INFINITE, NO_MOVE
            while low < high and low < DECIDED and high > -DECIDED:
                goal = int(low == 0 or (high > 0 and guess.value > 0))
                value = prove(worker, root, goal)
                if self.nodes >= worker.node_limit[0]:
                    return None
                if value >= goal or low < 0:
                    move = root.line[0]
                low, high = (value, high) if value >= goal else (low, value)
        finally:
            self._limit_to(NO_LIMIT)
        value = low if low >= 0 else high
        moves = guess.moves if guess.moves[0] == move else (move,)
        return Line(moves, value, guess.depth, "win" if value > 0 else "loss" if value < 0 else "tie")

    def _limit_to(self, nodes: int) -> None:
        self.worker.node_limit[0] = min(nodes, self._node_limit)
        if self.stopped:  # `halt` may have come between that read and that write
            self.worker.node_limit[0] = 0


def _ends_in_a_tie(line: Line) -> bool:
    """Only the end of the game cuts a line short of its depth."""
    return line.value == 0 and len(line.moves) < line.depth
