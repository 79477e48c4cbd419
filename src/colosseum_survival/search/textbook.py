"""Minimax and alpha-beta to a fixed depth, as the textbooks have them."""

import operator
from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import Generic

from colosseum_survival.search.game import Game, M, S, SearchError, legal_moves
from colosseum_survival.search.score import HIGHEST, LOWEST, MAX_DEPTH, NO_MOVES, Line, Score, finished


class Searcher(Generic[S, M]):
    """One search of one game, and its counts. A subclass adds move ordering and a table."""

    def __init__(self, game: Game[S, M], *, strict: bool = False, fail_hard: bool = False) -> None:
        self.game = game
        self.closes: Callable[[Score, Score], bool] = operator.gt if strict else operator.ge
        self.fail_hard = fail_hard
        self.depth: float = inf
        self.root_moves: Sequence[M] | None = None
        self.interrupt: Callable[[], None] | None = None  # called at every node; it raises to end the search
        self.nodes = self.leaves = self.cuts = 0
        self.estimates = 0  # leaves that the depth limit made, where the game was not over

    def minimax(self, state: S, ply: int = 0) -> tuple[Score, Line]:
        """The score of a state when both sides play their best, and the first line that leads to it."""
        if leaf := self.visit(state, ply):
            return leaf, ()

        maximizing = self.game.max_to_move(state)
        best, best_line = LOWEST if maximizing else HIGHEST, NO_MOVES
        for move in self.moves(state, ply):
            score, line = self.minimax(self.game.play(state, move), ply + 1)
            if score > best if maximizing else score < best:
                best, best_line = score, (move, *line)
        return best, best_line

    def alphabeta(self, state: S, alpha: Score, beta: Score, ply: int = 0) -> tuple[Score, Line]:
        """Minimax, less the moves that can't matter once MAX is sure of `alpha` and MIN of `beta`.

        A score between the two is exact. At or below `alpha`, it is an upper bound on the true one;
        at or above `beta`, a lower bound. Fail-hard clamps such a bound to the window.
        """
        if leaf := self.visit(state, ply):
            return leaf, ()

        game, floor, ceiling = self.game, alpha, beta
        maximizing = game.max_to_move(state)
        best, best_line = LOWEST if maximizing else HIGHEST, NO_MOVES
        moves = self.moves(state, ply)
        for tried, move in enumerate(self.ordered(state, moves, ply), start=1):
            score, line = self.alphabeta(game.play(state, move), alpha, beta, ply + 1)
            if maximizing and score > best:
                best, best_line = score, (move, *line)
                alpha = best if best > alpha else alpha
            elif not maximizing and score < best:
                best, best_line = score, (move, *line)
                beta = best if best < beta else beta
            if self.closes(alpha, beta):
                self.cuts += tried < len(moves)
                break
        return max(floor, min(best, ceiling)) if self.fail_hard else best, best_line

    def visit(self, state: S, ply: int) -> Score | None:
        """Count a node, and score it if the game or the search ends there."""
        self.nodes += 1
        if self.interrupt:
            self.interrupt()
        if (value := self.game.outcome(state)) is not None:
            score = finished(value, ply) if self.game.prefers_fast_wins else (value, 0)
        elif ply >= self.depth:
            self.estimates += 1
            score = (value := self.game.evaluate(state)), 0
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

    def ordered(self, state: S, moves: Sequence[M], ply: int) -> Iterable[M]:
        """The order in which alpha-beta tries the moves."""
        return moves

    def full_window(self) -> tuple[Score, Score]:
        """An infinite value closes the window, as in the textbook, unless a faster win could still beat it."""
        return (LOWEST, HIGHEST) if self.game.prefers_fast_wins else ((-inf, 0), (inf, 0))
