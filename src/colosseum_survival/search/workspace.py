"""What `searcher.alphabeta` works in: its switches, its table, what it has learnt of moves, and the best lines."""

from collections import defaultdict
from functools import partial
from math import inf
from typing import NamedTuple

from colosseum_survival.search.game import Game, M, S, has_own
from colosseum_survival.search.score import MAX_DEPTH, NO_MOVES, Line
from colosseum_survival.search.search_tree import SearchTree
from colosseum_survival.search.table import NO_MOVE, Table

FEW_MOVES = 8
"""Among so few, the game's first move is a better guess than history's, and history is better than the killer."""


class Switches(NamedTuple):
    """As `search` describes them."""

    pruning: bool
    ordering: bool
    history: bool
    pvs: bool
    has_table: bool
    strict: bool
    fail_hard: bool


class Workspace(SearchTree[S, M]):
    def __init__(self, game: Game[S, M], root: S, switches: Switches, megabytes: float) -> None:
        super().__init__(game, root)
        self.pruning, self.ordering, self.history, self.pvs, self.has_table, self.strict, self.fail_hard = switches
        # States and moves such as lists can't be looked up, so the search does without.
        self.has_table = self.has_table and _is_hashable(game.key(root))
        self.key, self._table = game.key, Table(megabytes, game.key(root))
        self.look_up, self.store = self._table.__getitem__, self._table.__setitem__
        self._hint = game.hint if has_own(game, "hint") else None
        self.no_move = NO_MOVE
        self.killers, self.mate_killers = [NO_MOVE] * MAX_DEPTH, [NO_MOVE] * MAX_DEPTH
        self._histories: list[dict[M, float]] = [defaultdict(int), defaultdict(int)]
        self.lines: list[Line] = [NO_MOVES] * (MAX_DEPTH + 1)

    def bring_forward(self, moves: list[M], place: int, move: M) -> int:
        """If the move is at or after `place`, put it there and give the next place. Otherwise give the same."""
        if move not in moves or (found := moves.index(move)) < place:
            return place
        if found > place:
            moves.insert(place, moves.pop(found))
        return place + 1

    def sort_moves(self, state: S, maximizing: bool, moves: list[M], start: int) -> None:
        """Sort the moves from `start` on. Those that neither hint nor history tells apart keep the game's order."""
        if self.history:
            after = start + (len(moves) <= FEW_MOVES)
            try:
                moves[after:] = sorted(moves[after:], key=self._histories[not maximizing].__getitem__, reverse=True)
            except TypeError:
                self.history = False
        if self._hint:
            moves[start:] = sorted(moves[start:], key=partial(self._hint, state), reverse=True)

    def reward(self, maximizing: bool, move: M, depth: float) -> None:
        """The history heuristic: a move that was best in one state is often good in another."""
        try:
            self._histories[not maximizing][move] += depth * depth if depth < inf else 1
        except TypeError:
            self.history = False

    def extend_line(self, ply: int, move: M, goes_on: bool) -> None:
        """The best line from this ply is now `move`, and then, if it `goes_on`, the best line from the next."""
        self.lines[ply] = (move, *self.lines[ply + 1]) if goes_on else (move,)

    def poll(self) -> None:
        super().poll()
        self._table.trim()


def _is_hashable(thing: object) -> bool:
    try:
        hash(thing)
    except TypeError:
        return False
    return True
