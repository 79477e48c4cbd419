"""Alpha-beta that learns as it goes: good moves first, and no state searched twice."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from colosseum_survival.search.game import Game, M, S
from colosseum_survival.search.score import Line, Score, delayed
from colosseum_survival.search.table import Entry, Table
from colosseum_survival.search.textbook import Searcher


class RememberingSearcher(Searcher[S, M]):
    """Wraps each call of the textbook's `alphabeta`, which it leaves as it is."""

    def __init__(self, game: Game[S, M], *, ordering: bool, table: Table | None, strict: bool, fail_hard: bool) -> None:
        super().__init__(game, strict=strict, fail_hard=fail_hard)
        self.ordering = ordering
        self.table = table
        self._killers: dict[int, M] = {}  # by ply, the move that was last found best there
        self._earlier: Line = ()  # the table's line for the state that is being entered

    def alphabeta(self, state: S, alpha: Score, beta: Score, ply: int = 0) -> tuple[Score, Line]:
        depth = self.depth - ply
        if depth <= 0:
            return self.visit(state, ply), ()  # type: ignore[return-value]  # at the depth limit it always scores

        table = self.table if ply else None  # the root's moves may be a chosen few
        key = None if table is None else self.game.key(state)
        entry = None if table is None else table.get(key)
        if entry and entry.holds_at(depth) and (known := self._settled(entry, alpha, beta, ply)):
            self.nodes += 1
            self.estimates += entry.estimated
            return known, entry.line

        self._earlier = entry.line if entry else ()
        estimates = self.estimates
        score, line = super().alphabeta(state, alpha, beta, ply)
        if line and (score > alpha if self.game.max_to_move(state) else score < beta):
            self._killers[ply] = line[0]
        # A strict cut can leave a window of no width, and what comes out of that is not a bound either way.
        if line and table is not None and alpha < beta:
            estimated = self.estimates > estimates
            table.put(key, Entry(delayed(score, -ply), line, score > alpha, score < beta, depth, estimated))
        return score, line

    def _settled(self, entry: Entry, alpha: Score, beta: Score, ply: int) -> Score | None:
        """The entry's score, if it is exact, or a bound that falls outside the window."""
        score = delayed(entry.score, ply)
        too_high = entry.at_least and self.closes(score, beta)
        too_low = entry.at_most and self.closes(alpha, score)
        if too_high or too_low or (entry.at_least and entry.at_most):
            return max(alpha, min(score, beta)) if self.fail_hard else score
        return None

    def ordered(self, state: S, moves: Sequence[M], ply: int) -> Iterable[M]:
        return self._best_first(state, moves, ply) if self.ordering else moves

    def _best_first(self, state: S, moves: Sequence[M], ply: int) -> Iterator[M]:
        """The move that was best here before, the one that was best beside here, then the game's hints.

        A generator, since one of the first two often cuts, and then the rest need never be sorted.
        """
        first = list(self._earlier[:1])
        if ply in self._killers and (killer := self._killers[ply]) not in first and killer in moves:
            first.append(killer)
        yield from first
        for move in sorted(moves, key=partial(self.game.hint, state), reverse=True):
            if move not in first:
                yield move
