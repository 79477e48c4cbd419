"""A game as one search sees it: cut off at a depth, watched by a clock, and with its nodes counted."""

from collections.abc import Sequence
from math import inf, nextafter
from time import perf_counter
from typing import Generic, NoReturn

from colosseum_survival.search.game import Game, M, S, SearchError, has_own, legal_moves
from colosseum_survival.search.guard import checked_play
from colosseum_survival.search.score import INFINITY, MAX_DEPTH, MINUS_INFINITY, NO_LEAF, Score, finished

TOO_LONG = f"a line of play goes on past {MAX_DEPTH} plies: limit the search's depth or time"
_NODES_BETWEEN_POLLS = 256


class OutOfTimeError(Exception):
    """It unwinds a search whose deadline has come."""


class SearchTree(Generic[S, M]):
    def __init__(self, game: Game[S, M], root: S) -> None:
        self.game, self.max_to_move, self.play = game, game.max_to_move, checked_play(game, root)
        self.outcome, self.evaluate, self.quiesce = game.outcome, game.evaluate, game.quiesce
        self.has_quiescence, self.prefers_fast_wins = has_own(game, "quiesce"), game.prefers_fast_wins
        self.depth: float = inf
        self.root_moves: Sequence[M] = ()
        self.deadline = inf
        self.nodes = self.leaves = self.cuts = self.next_poll = 0
        self.estimates = 0  # leaves that the result rests on, and where the game was not over

    def leaf_value(self, state: S, ply: int, alpha: Score = MINUS_INFINITY, beta: Score = INFINITY) -> Score | None:
        """Count a node, and score it if the game or the search ends there."""
        score = self.visit(state, ply, alpha, beta)
        return None if score[0] == NO_LEAF else score

    def visit(self, state: S, ply: int, alpha: Score, beta: Score) -> Score:
        """`leaf_value` with one type of answer, since it is compiled too."""
        self.nodes += 1
        if self.nodes >= self.next_poll:
            self.poll()
        outcome = self.outcome(state)
        if outcome is not None:
            value = outcome + 0  # which tells Numba that it is a number
            score = finished(value, ply if self.prefers_fast_wins else 0)
        elif ply >= self.depth:
            self.estimates += 1
            value = self.evaluate(state)
            if self.has_quiescence:  # in a window a hair wider, since the tie-break may yet decide between equal values
                low = -inf if alpha[0] else nextafter(alpha[1], -inf)
                high = inf if beta[0] else nextafter(beta[1], inf)
                value = self.quiesce(state, value, low, high)
            score = 0, value, 0
        elif ply < MAX_DEPTH:
            return NO_LEAF, 0.0, 0
        else:
            raise SearchError(TOO_LONG)
        if value != value or value is None:
            self.refuse_value(state, value)
        self.leaves += 1
        return score

    def moves(self, state: S, ply: int) -> list[M]:
        return list(self.game.moves(state) if ply else self.root_moves) or legal_moves(self.game, state)  # which raises

    def poll(self) -> None:
        """On the clock, every node polls, since a game's methods may be slow."""
        if self.deadline == inf:
            self.next_poll = self.nodes + _NODES_BETWEEN_POLLS
        elif perf_counter() >= self.deadline:
            raise OutOfTimeError

    def refuse_value(self, state: S, value: float | None) -> NoReturn:
        raise SearchError(f"the value of {state!r} is {value}, which can't be compared")
