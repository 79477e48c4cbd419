"""The textbook's alpha-beta with its additions: move ordering, a transposition table, strict cuts and fail-hard."""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Generic

from colosseum_survival.search.game import M, S
from colosseum_survival.search.score import INFINITY, MINUS_INFINITY, NO_MOVES, Line, Score, delayed
from colosseum_survival.search.search_tree import SearchTree
from colosseum_survival.search.table import Entry, Table


class Searcher(Generic[S, M]):
    def __init__(
        self, tree: SearchTree[S, M], *, ordering: bool, table: Table | None, strict: bool, fail_hard: bool
    ) -> None:
        self.tree, self._ordering, self._table, self._fail_hard = tree, ordering, table, fail_hard
        self._closes: Callable[[Score, Score], bool] = operator.gt if strict else operator.ge
        self._killers: dict[int, M] = {}  # by ply, the move that was last found best there

    def alphabeta(self, state: S, alpha: Score, beta: Score, ply: int = 0) -> tuple[Score, Line]:
        tree, depth = self.tree, self.tree.depth - ply

        # 1. Probe the table. The root stays out of it, since its moves may be a chosen few.
        table = self._table if ply and depth > 0 else None
        key = None if table is None else tree.game.key(state)
        entry = None if table is None else table.get(key)
        if entry and entry.holds_at(depth) and (known := self._settled(entry, alpha, beta, ply)):
            tree.nodes += 1
            tree.estimates += entry.estimated
            return known, entry.line

        # 2. Stop at a leaf.
        if leaf := tree.leaf_value(state, ply, alpha, beta):
            return leaf, NO_MOVES

        # 3. Search the moves, the most promising first, until the window closes.
        floor, ceiling, estimates = alpha, beta, tree.estimates
        maximizing, moves = tree.max_to_move(state), tree.moves(state, ply)
        best, line = MINUS_INFINITY if maximizing else INFINITY, NO_MOVES
        for tried, move in enumerate(self._ordered(state, moves, entry, ply) if self._ordering else moves, start=1):
            score, rest = self.alphabeta(tree.play(state, move), alpha, beta, ply + 1)
            if score > best if maximizing else score < best:
                best, line = score, (move, *rest)
                alpha, beta = (max(alpha, best), beta) if maximizing else (alpha, min(beta, best))
            if self._closes(alpha, beta):
                tree.cuts += tried < len(moves)
                break
        if self._fail_hard:
            best = max(floor, min(best, ceiling))

        # 4. Remember the result. A strict cut can leave a window of no width, and that gives no bound either way.
        if best > floor if maximizing else best < ceiling:
            self._killers[ply] = line[0]
        if table is not None and floor < ceiling:
            estimated = tree.estimates > estimates
            table.put(key, Entry(delayed(best, -ply), line, best > floor, best < ceiling, depth, estimated))
        return best, line

    def _settled(self, entry: Entry, alpha: Score, beta: Score, ply: int) -> Score | None:
        """The entry's score, if it is exact, or a bound that falls outside the window."""
        score = delayed(entry.score, ply)
        too_high = entry.at_least and self._closes(score, beta)
        too_low = entry.at_most and self._closes(alpha, score)
        if too_high or too_low or (entry.at_least and entry.at_most):
            return max(alpha, min(score, beta)) if self._fail_hard else score
        return None

    def _ordered(self, state: S, moves: Sequence[M], entry: Entry | None, ply: int) -> Iterator[M]:
        """The table's move, the killer move, and then the rest by the game's hints.

        A generator, since one of the first two often cuts, and then the rest need never be sorted.
        """
        first = list(entry.line[:1]) if entry else []
        if ply in self._killers and (killer := self._killers[ply]) not in first and killer in moves:
            first.append(killer)
        yield from first
        for move in sorted(moves, key=partial(self.tree.game.hint, state), reverse=True):
            if move not in first:
                yield move
