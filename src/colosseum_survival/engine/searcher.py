"""One thread's share of a search: the iterations around the kernels."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count as counting
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.engine.alphabeta import table
from colosseum_survival.engine.alphabeta.search import search
from colosseum_survival.engine.alphabeta.state import PLY, AlphaBeta
from colosseum_survival.engine.board.node import CELL, DECIDED, INFINITE, MAX_PLY, NO_LIMIT, NO_MOVE, WIN, decode, place
from colosseum_survival.engine.common.marks import MARKS
from colosseum_survival.engine.common.movepick import forget_moves
from colosseum_survival.engine.common.worker import Worker
from colosseum_survival.engine.limits import Limits
from colosseum_survival.engine.lowlevel.memory import HUGE_PAGE, address_of, aligned_zeros, fill
from colosseum_survival.engine.mcts import tree
from colosseum_survival.engine.mcts.state import BestFirst
from colosseum_survival.engine.mcts.visit import grow, nodes_of_iteration
from colosseum_survival.engine.nn.costs import shipped_costs
from colosseum_survival.engine.nn.weights import LoadedWeights
from colosseum_survival.engine.result import POINTS, WON, Proof, Result, points_of_score
from colosseum_survival.engine.solver.prove import prove
from colosseum_survival.engine.solver.state import Solver
from colosseum_survival.errors import InputError
from colosseum_survival.networks.constants import DEFAULTS
from colosseum_survival.rules import Move, Position

_CACHE_WORDS = 1 << 15  # of the table; a larger evaluation cache falls out of the processor's cache
_CHEAP = 5000  # nodes
_SOLVING_SHARE, _TIE_SHARE = 64, 1 / 4  # the solver's turn, as a multiple of all that deepening has had


def new_table(megabytes: float) -> NDArray[Any]:
    """The memory that an engine's searchers share."""
    try:
        return aligned_zeros(round(megabytes * (1 << 17)), np.int64, HUGE_PAGE)
    except MemoryError:
        raise InputError(f"`table_mb` is too large: this machine has no {megabytes:,} MB to spare") from None


class Line(NamedTuple):
    """A root move and what follows it, in the kernels' numbers."""

    moves: tuple[int, ...]
    value: int
    depth: int
    proven: Proof | None
    progress: tuple[int, ...] = ()  # higher in the better line of two threads that were stopped at different points
    visits: tuple[tuple[int, float], ...] = ()  # of the search that found it: each root move, with its share

    @property
    def standing(self) -> tuple[int, ...]:
        """How far to trust it over another thread's."""
        return self.proven is not None, *self.progress


class Searcher:
    """`shares` says that other threads search the same positions in this memory, which is from `new_table`."""

    def __init__(
        self,
        memory: NDArray[Any],
        weights: LoadedWeights,
        learned: bool,
        selective: bool,
        shares: bool,
        constants: Mapping[str, float] = DEFAULTS,
    ) -> None:
        self._kept_alive = memory, weights
        self.worker = worker = Worker.new()
        self._has_tree = learned and selective
        self._tables = memory[_CACHE_WORDS:]
        first = _CACHE_WORDS + MARKS
        tree_words = min(len(memory) // 2, 3 * (len(memory) - first) // 4) * self._has_tree
        ends = _CACHE_WORDS, first, (len(memory) - tree_words) // 8 * 8
        cache, marks, entries, blocks = np.split(memory, ends)
        worker.cache, worker.cache_mask, worker.marks = address_of(cache), len(cache) - 1, address_of(marks)
        for name, value in constants.items():
            setattr(worker.constants[0], name, value)
        worker.weights, worker.learned, worker.selective = weights.address, learned, selective
        worker.shares = shares
        self._table = table.Table(address_of(entries), len(entries) // table.BUCKET_WORDS)
        self.alpha_beta = AlphaBeta.new(worker=worker.address, table=self._table.address)
        self.best_first = BestFirst.new(
            worker=worker.address, tree=address_of(blocks), buckets=len(blocks) // tree.BUCKET_WORDS
        )
        for node, position in zip(self.best_first.path, worker.stack, strict=True):
            node.position = position.address
        self.solver = Solver.new(worker=worker.address, table=self._table.address, costs=shipped_costs().address)
        self._root, self._frame = worker.stack[0], self.alpha_beta.frames[0]
        self._node_limit = 0

    @property
    def nodes(self) -> int:
        return self.worker.nodes

    @property
    def stopped(self) -> bool:
        return self.worker.nodes >= self._node_limit

    def is_best_first(self, limits: Limits) -> bool:
        """It is if it has the networks to guide it, and no depth to keep to."""
        return self._has_tree and limits.depth is None

    def forget(self) -> None:
        """Become as a new searcher on an empty table."""
        self._tables.fill(0)
        forget_moves(self.worker)

    def result_of(self, line: Line, nodes: int, seconds: float) -> Result:
        moves, visits = tuple(map(decode, line.moves)), {decode(move): share for move, share in line.visits}
        return result_of(moves, line.value, line.depth, line.proven, visits, nodes, seconds, bool(self.worker.learned))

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

        Both the best-first search and alpha-beta prove wins and losses, but never a tie. So the solver gets a turn
        after each iteration that points to one. When `solving`, it gets one after every iteration.
        """
        lines: list[Line] = []
        deepened, best_first = 0, self.is_best_first(limits)
        for depth in counting(1) if best_first else range(1, min(limits.depth or MAX_PLY, MAX_PLY) + 1):
            began, start = time.perf_counter(), self.nodes
            lines = self._iterate(partial(self._grow if best_first else self._search, depth), lines, count, allowed)
            deepened, lasted, best = deepened + self.nodes - start, time.perf_counter() - began, lines[0]
            if solving and not best.proven:
                lines = [self._prove(best, _SOLVING_SHARE * deepened, loyal=False) or best]
            elif count == 1 and allowed is None and self.worker.selective and self._points_to_a_tie(best, best_first):
                lines = [self._prove(best, int(_TIE_SHARE * deepened), loyal=True) or best]
            if count == 1 and lines[0].proven == "loss" and self.worker.selective:
                lines = [self._resist(lines[0], allowed)]
            yield lines
            # Alpha-beta's best move takes about half of an iteration, and nothing is learned before it is done.
            in_vain = not best_first and time.perf_counter() + lasted / 2 > limits.deadline
            if self.stopped or in_vain or all(line.proven for line in lines):
                return

    def _iterate(
        self, search: Callable[[Line | None], Line], earlier: list[Line], count: int, allowed: Sequence[int] | None
    ) -> list[Line]:
        self._allow(allowed)
        barred = self.worker.barred
        lines: list[Line] = []
        while len(lines) < count:
            expected = next((line for line in earlier if not barred[line.moves[0]]), None)
            lines.append(expected if expected and self.stopped else search(expected))
            barred[lines[-1].moves[0]] = True
            self.worker.barred_key = hash((self.worker.barred_key, lines[-1].moves[0]))
        lines[1:] = [line._replace(visits=lines[0].visits) for line in lines[1:]]  # the first had no move barred
        return sorted(lines, key=lambda line: -line.value)

    def _allow(self, moves: Sequence[int] | None) -> None:
        fill(self.worker.barred, moves is not None)
        self.worker.barred_key = 0 if moves is None else hash(tuple(sorted(moves)))
        for move in moves or ():
            self.worker.barred[move] = False

    def _grow(self, iteration: int, _expected: Line | None) -> Line:
        found = self.best_first
        grow(found, self.nodes + nodes_of_iteration(iteration))
        moves, count = tuple(found.line[: found.line_length]), found.visited_count
        visits = tuple(zip(found.visited[:count], found.shares[:count], strict=True))
        return Line(moves, found.value, len(moves), proof_of(found.value), visits=visits)

    def _search(self, depth: int, expected: Line | None) -> Line:
        root = self._frame
        self._root.killer = expected.moves[0] if expected else NO_MOVE
        search(self.alpha_beta, self._root, depth * PLY, -INFINITE, INFINITE)
        # Cut short, a search still knows its best move so far, but a loss then says nothing of the other moves.
        if self.stopped and (not root.line_length or root.value <= -DECIDED):
            return expected or Line((root.line[0],), 0, 0, None)
        moves, done = tuple(root.line[: root.line_length]), depth - self.stopped
        return Line(moves, root.value, done, proof_of(root.value), (done, done < depth, root.value))

    def _points_to_a_tie(self, line: Line, best_first: bool) -> bool:
        """Whether its line ends in one. Only the end of the game cuts alpha-beta's line short of its depth."""
        if best_first:
            return bool(self.best_first.line_ends) and not line.proven
        return line.value == 0 and len(line.moves) < line.depth

    def _resist(self, lost: Line, allowed: Sequence[int] | None) -> Line:
        """A selective proof may have missed a faster loss. Look for one at full width, while that is cheap."""
        worker, root = self.worker, self._frame
        self._allow(allowed)
        learned, start = worker.learned, self.nodes
        worker.learned = worker.selective = False
        try:
            for depth in range(2, WIN + lost.value, 2):
                self._root.killer = lost.moves[0]
                value = search(self.alpha_beta, self._root, depth * PLY, -INFINITE, 1 - DECIDED)
                if self.stopped:
                    break
                if value <= -DECIDED:
                    return lost._replace(moves=tuple(root.line[: root.line_length]), value=value, visits=())
                if root.line[0] != lost.moves[0]:
                    lost = lost._replace(moves=(root.line[0],), visits=())
                if self.nodes - start > _CHEAP:
                    break
        finally:
            worker.learned, worker.selective = learned, True
        return lost

    def _prove(self, guess: Line, nodes: int, loyal: bool) -> Line | None:
        """The exact result, if it can be had for so many more nodes.

        If `loyal`, the guess's move is kept if it holds a tie. The cheapest to prove would leave no room for errors.
        """
        self._allow(None)
        self._limit_to(self.nodes + nodes)
        try:
            for goal in (1, 0) if guess.value > 0 else (0, 1):
                plies = prove(self.solver, guess.moves[0], goal) if loyal and goal == 0 else -1
                plies = prove(self.solver, NO_MOVE, goal) if plies < 0 else plies
                if plies == 0:
                    return None
                if plies > 0 or goal == 0:
                    move = self.solver.move or guess.moves[0]
                if is_decided := (plies > 0) == (goal == 1):
                    break
        finally:
            self._limit_to(NO_LIMIT)
        value = (WIN if plies > 0 else -WIN) - plies if is_decided else 0
        return Line(guess.moves if guess.moves[0] == move else (move,), value, guess.depth, proof_of(value) or "tie")

    def _limit_to(self, nodes: int) -> None:
        self.worker.node_limit[0] = min(nodes, self._node_limit)
        if self.stopped:  # `halt` may have come between that read and that write
            self.worker.node_limit[0] = 0


def proof_of(value: int) -> Proof | None:
    return "win" if value >= DECIDED else "loss" if value <= -DECIDED else None


def result_of(
    line: tuple[Move, ...],
    value: int,
    depth: int,
    proven: Proof | None,
    visits: dict[Move, float],
    nodes: int,
    seconds: float,
    learned: bool = True,
) -> Result:
    """From the kernels' value to the user's score and points."""
    score = round(value / CELL, 2) if abs(value) < DECIDED else float(value + (WON - WIN if value > 0 else WIN - WON))
    points = POINTS[proven] if proven else points_of_score(score) if learned else None
    return Result(line[0], score, depth, nodes, seconds, line, proven, points, visits or {line[0]: 1.0})
