"""A game as one search sees it: cut off at a depth, watched by a clock, and with its nodes counted."""

from collections.abc import Callable, Sequence
from math import inf, nextafter
from typing import Generic

from colosseum_survival.search.game import Game, M, S, SearchError, legal_moves, quiescence_of
from colosseum_survival.search.guard import checked_play
from colosseum_survival.search.score import INFINITY, MAX_DEPTH, MINUS_INFINITY, Score, finished


class SearchTree(Generic[S, M]):
    def __init__(self, game: Game[S, M], root: S) -> None:
        self.game, self.max_to_move, self.play = game, game.max_to_move, checked_play(game, root)
        self.quiesce = quiescence_of(game)
        self.depth: float = inf
        self.root_moves: Sequence[M] | None = None
        self.interrupt: Callable[[], None] | None = None  # called at every node; it raises to end the search
        self.nodes = self.leaves = self.cuts = 0
        self.estimates = 0  # leaves that the depth limit made, where the game was not over

    def leaf_value(self, state: S, ply: int, alpha: Score = MINUS_INFINITY, beta: Score = INFINITY) -> Score | None:
        """Count a node, and score it if the game or the search ends there."""
        self.nodes += 1
        if self.interrupt:
            self.interrupt()
        if (value := self.game.outcome(state)) is not None:
            score = finished(value, ply) if self.game.prefers_fast_wins else (value, 0)
        elif ply >= self.depth:
            self.estimates += 1
            value = self.game.evaluate(state)
            if self.quiesce:  # in a window a hair wider, since the tie-break may yet decide between equal values
                value = self.quiesce(state, value, nextafter(alpha[0], -inf), nextafter(beta[0], inf))
            score = value, 0
        elif ply < MAX_DEPTH:
            return None
        else:
            raise SearchError(f"a line of play goes on past {MAX_DEPTH} plies: limit the search's depth or time")
        if value != value or value is None:
            raise SearchError(f"the value of {state!r} is {value}, which can't be compared")
        self.leaves += 1
        return score

    def moves(self, state: S, ply: int) -> Sequence[M]:
        return self.root_moves if ply == 0 and self.root_moves else legal_moves(self.game, state)

    def full_window(self) -> tuple[Score, Score]:
        """An infinite value closes the window, as in the textbook, unless a faster win could still beat it."""
        return (MINUS_INFINITY, INFINITY) if self.game.prefers_fast_wins else ((-inf, 0), (inf, 0))
