"""The engine as its users see it."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event, Lock, get_ident
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, get_args

from numpy.typing import NDArray

from colosseum_survival.engine import kernels  # noqa: F401 (before any module that would compile a part alone)
from colosseum_survival.engine.board.node import NO_LIMIT, encode
from colosseum_survival.engine.common.worker import Worker
from colosseum_survival.engine.limits import Limits
from colosseum_survival.engine.nn.weights import shipped_weights, weights_in
from colosseum_survival.engine.result import Result
from colosseum_survival.engine.searcher import Line, Searcher, new_table
from colosseum_survival.engine.supervisor import supervise
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.networks.constants import with_defaults
from colosseum_survival.rules import GameOverError, Move, Position

if TYPE_CHECKING:
    from colosseum_survival.engine.batches.evaluation import Prediction

Evaluation: TypeAlias = Literal["learned", "territory"]
DEFAULT_SECONDS = 1.0
MAX_THREADS, MAX_TABLE_MB = 256, 65_536
_LEAST_MB, _MB_PER_NODE = 0.3, 1 / 2048  # of a table for one short search, which is quick to clear and seldom overflows


class Engine:
    """A player. It remembers what it has searched, so keep one for a whole game.

    With one thread and no time limit, the same calls on a new or cleared engine give the same results.
    It runs one search at a time: a call from a second thread waits, and its clock starts when its turn comes.

    Args:
        evaluation: "learned" values leaves by a network, and "territory" by the cells that each side reaches first.
        threads: How many threads divide each search.
        table_mb: The memory for what has been searched, in megabytes.
        reductions: If false, every move is searched to the full depth, which gives plain minimax's value.
        weights: A file of weights to use in place of the shipped ones.
        constants: Search constants to change, by name, or a JSON file of them.

    Raises:
        InputError: An argument is out of range, the table does not fit in memory, or a file is not what it should be.
    """

    def __init__(
        self,
        evaluation: Evaluation = "learned",
        *,
        threads: int = 1,
        table_mb: int = 32,
        reductions: bool = True,
        weights: str | Path | None = None,
        constants: Mapping[str, float] | str | Path | None = None,
    ) -> None:
        if evaluation not in get_args(Evaluation):
            raise InputError(f"`evaluation` must be {' or '.join(get_args(Evaluation))}, not {evaluation!r}")
        self.threads, self._reductions = whole_number("threads", threads, high=MAX_THREADS), reductions
        self._constants = with_defaults({} if constants is None else constants)
        self._table = new_table(whole_number("table_mb", table_mb, high=MAX_TABLE_MB))
        self._learned = evaluation == "learned"
        self._weights = shipped_weights() if weights is None else weights_in(Path(weights))
        self._settings: dict[str, Any] = {"threads": threads, "table_mb": table_mb, "reductions": reductions}
        self._settings |= {"evaluation": evaluation, "weights": weights, "constants": constants}
        self._evaluators: list[Worker] = []
        self._busy = Lock()
        self._reporting: int | None = None  # the thread that is inside `on_progress`
        self.clear()

    def __reduce__(self) -> tuple[Callable[[], "Engine"], tuple[()]]:
        """A copy, such as one for another process, has the same settings and has searched nothing."""
        return partial(Engine, **self._settings), ()

    def clear(self) -> None:
        """Forget all earlier searches."""
        with self._turn():
            self._table.fill(0)  # also maps the pages, which would otherwise happen on the clock
            self._searchers = [self._new_searcher(self._table, self.threads > 1) for _ in range(self.threads)]

    def _new_searcher(self, table: NDArray[Any], shares: bool) -> Searcher:
        return Searcher(table, self._weights, self._learned, self._reductions, shares, self._constants)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Wait for the running search to end, unless that search is itself waiting for this thread."""
        if self._reporting == get_ident():
            raise InputError("an engine cannot be used from its own on_progress: use a second Engine there")
        with self._busy:
            yield

    @property
    def nodes(self) -> int:
        """Of the last search, or of the one that is running: another thread can read it to show progress."""
        return sum(searcher.nodes for searcher in self._searchers)

    def search(
        self,
        position: Position,
        seconds: float | None = None,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        moves: Iterable[Move | str] | None = None,
        stop: Event | None = None,
        on_progress: Callable[[Result], object] | None = None,
    ) -> Result:
        """The best move found within the limits, or in one second if there are none.

        Args:
            position: Where the engine is to move.
            seconds: The most time to take.
            depth: The most plies to search. With a depth the search is alpha-beta, and else best-first.
            nodes: The most positions to visit.
            moves: The only moves to choose from. `proven` then speaks of those moves alone.
            stop: Another thread can end the search by setting this.
            on_progress: Called after each iteration, on the search's thread. It must not use this engine.

        Returns:
            The move, with its score and line. Under any limit the move is legal, and a win at hand is taken.

        Raises:
            InputError: A limit is out of range, or `moves` is empty.
            RulesError: The game is over, or one of `moves` is illegal.
        """
        report = _of_the_first(on_progress)
        found = self.analyse(position, 1, seconds, depth=depth, nodes=nodes, moves=moves, stop=stop, on_progress=report)
        return found[0]

    def analyse(
        self,
        position: Position,
        lines: int = 3,
        seconds: float | None = None,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        moves: Iterable[Move | str] | None = None,
        stop: Event | None = None,
        on_progress: Callable[[list[Result]], object] | None = None,
    ) -> list[Result]:
        """The best few moves. The other arguments and the errors are those of `search`.

        Args:
            lines: How many moves to give, if there are so many.

        Returns:
            A result for each move, best first. Each `proven` is the result of playing that move.
        """
        limits = Limits(DEFAULT_SECONDS if (seconds, depth, nodes) == (None, None, None) else seconds, depth, nodes)
        lines = whole_number("lines", lines)
        allowed = None if moves is None else _checked(position, moves)
        count = lines if lines == 1 else min(lines, len(allowed or position.legal_moves()))
        return self._run(position, limits, lambda s, limits: s.deepen(limits, count, allowed), stop, on_progress)

    def solve(
        self,
        position: Position,
        seconds: float | None = None,
        *,
        nodes: int | None = None,
        stop: Event | None = None,
        on_progress: Callable[[Result], object] | None = None,
    ) -> Result:
        """Search until the result is proven. The arguments and the errors are those of `search`.

        Returns:
            The exact result and a move that achieves it. If a limit comes first, `proven` is None.
        """
        limits, report = Limits(seconds, None, nodes), _of_the_first(on_progress)
        return self._run(position, limits, lambda s, _: s.deepen(Limits(), solving=True), stop, report)[0]

    def evaluate(self, boards: Iterable[Position | str], *, policy: bool = True) -> "Prediction":
        """What the networks say of many positions, with no search. It uses them whatever the engine's `evaluation`.

        Args:
            boards: `Boards`, or a list of positions of one size.
            policy: If false, only the values are worked out, and the policy has no columns.

        Returns:
            `value` and `policy`, as NumPy arrays. A game that is over, or can be won at once, has its true value.

        Raises:
            ColosseumError: The list is empty, holds something that is no position, or mixes sizes.
        """
        from colosseum_survival.engine.batches import evaluation  # each of these compiles on its first use
        from colosseum_survival.engine.batches.boards import Boards

        boards = Boards.of(boards)
        with self._turn():
            while len(self._evaluators) < self.threads:
                self._evaluators.append(Worker.new(weights=self._weights.address))
            return evaluation.evaluate(boards, self._evaluators, policy)

    def search_many(
        self,
        positions: Iterable[Position | str],
        *,
        nodes: int | None = None,
        depth: int | None = None,
        stop: Event | None = None,
        on_progress: Callable[[int, int], object] | None = None,
    ) -> list[Result]:
        """Search each position as a new engine would. The threads take different positions, and change no result.

        Args:
            positions: `Boards`, or a list of positions of any sizes.
            nodes: The most positions to visit for each. Give this, `depth` or both.
            depth: The most plies to search, by alpha-beta.
            stop: Another thread can end the work by setting this.
            on_progress: Called now and then with the number done and the total, on the searches' threads.

        Returns:
            A result for each position. After `stop`, only those before the first that was not finished.

        Raises:
            ColosseumError: There is no limit, or a game is over. The message names its row.
        """
        from colosseum_survival.engine.batches.searches import ManySearches

        if (nodes, depth) == (None, None):
            raise InputError("give `nodes` or `depth`, as the limit for each position")
        searches = ManySearches(positions, limits := Limits(None, depth, nodes), on_progress)
        megabytes = min(self._table.nbytes / 2**20, _LEAST_MB + _MB_PER_NODE * min(limits.nodes or NO_LIMIT, NO_LIMIT))
        return searches.run([self._new_searcher(new_table(megabytes), False) for _ in range(self.threads)], stop)

    def _run(
        self,
        position: Position,
        limits: Limits,
        work: Callable[[Searcher, Limits], Iterator[list[Line]]],
        stop: Event | None,
        report: Callable[[list[Result]], object] | None,
    ) -> list[Result]:
        if position.is_over():
            raise GameOverError

        def job(searcher: Searcher) -> list[Line]:
            for lines in work(searcher, limits):
                if report and searcher is self._searchers[0]:
                    self._reporting = get_ident()
                    try:
                        report(self._results(lines, limits))
                    finally:
                        self._reporting = None
            if not searcher.stopped:  # it has the answer, where others have only used up their own nodes
                self._halt()
            return lines

        with self._turn():
            limits = replace(limits, start=time.perf_counter())  # waiting for another search is not on the clock
            for searcher in self._searchers:
                searcher.start(position, min(limits.nodes or NO_LIMIT, NO_LIMIT) // self.threads)
            jobs = [partial(job, searcher) for searcher in self._searchers]
            unwatched = limits.is_brief and len(jobs) == 1 and stop is None
            found = [jobs[0]()] if unwatched else supervise(jobs, self._halt, limits.deadline, stop)
            if len(jobs) > 1 and len(found[0]) == 1 and not found[0][0].proven:
                found.insert(0, next(work(self._searchers[0], limits)))  # a look at the work that ended after its own
            return self._results(max(found, key=lambda lines: lines[0].standing), limits)

    def _halt(self) -> None:
        for searcher in self._searchers:
            searcher.halt()

    def _results(self, lines: list[Line], limits: Limits) -> list[Result]:
        nodes, seconds = self.nodes, limits.elapsed
        return [self._searchers[0].result_of(line, nodes, seconds) for line in lines]


def table_mb_for(threads: int) -> int:
    """Enough for so many threads to search for a few seconds, and well within 500 MB."""
    return min(32 * threads, 256)


def _of_the_first(report: Callable[[Result], object] | None) -> Callable[[list[Result]], object] | None:
    return None if report is None else lambda results: report(results[0])


def _checked(position: Position, moves: Iterable[Move | str]) -> list[int]:
    chosen = {Move.parse(move) if isinstance(move, str) else move for move in moves}
    if not chosen:
        raise InputError("there are no moves to choose from")
    for move in chosen:
        position.play(move)
    return [encode(move) for move in chosen]
