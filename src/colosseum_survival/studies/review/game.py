"""Reviews a game from its last move to its first, so that each search builds on what is known of the sequel."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import accumulate
from threading import Event
from typing import TYPE_CHECKING

from colosseum_survival.arena.records import Game, RecordError
from colosseum_survival.errors import whole_number
from colosseum_survival.rules import Move, Position
from colosseum_survival.studies.review.findings import Assessment, Mistake, Review
from colosseum_survival.studies.review.prospects import POINTS, expected_points

if TYPE_CHECKING:
    from colosseum_survival.engine import Engine, Proof, Result

NODES = 40_000
# In multiples of a review's `nodes`:
_SECOND_LOOK = 4
_ONE_PROOF = 100
_ALL_PROOFS = 300

_SUSPECT = 0.05  # expected points


def review_game(
    start: Position,
    moves: Iterable[Move | str],
    *,
    nodes: int = NODES,
    engine: Engine | None = None,
    stop: Event | None = None,
    on_progress: Callable[[Review], object] | None = None,
) -> Review:
    """Judge each move of a game. The same arguments always give the same review.

    Args:
        start: The position before the first move.
        moves: The moves, or their texts. The game need not be over.
        nodes: The effort of a first look at one position. All other effort is in proportion.
        engine: An engine to use in place of a new one. It is cleared first.
        stop: Once this is set, the review so far is returned.
        on_progress: Called with the review so far, after each position.

    Returns:
        Each position's prospects, and each move that had a better one.

    Raises:
        RulesError: A move can't be read or played.
        InputError: `nodes` is not a whole number from 1.
    """
    played = [Move.parse(move) if isinstance(move, str) else move for move in moves]
    positions = tuple(accumulate(played, Position.play, initial=start))
    judge = _Judge(engine, whole_number("nodes", nodes), stop)
    review = Review(positions, (None,) * len(positions), ())
    for ply in reversed(range(len(positions))):
        assessments, slips, position = list(review.assessments), review.slips, positions[ply]
        sequel = assessments[ply + 1] if ply < len(played) else None
        if sequel:
            actual = sequel.before(played[ply])
            assessments[ply] = best = judge.best_beside(position, actual)
            if best.points > actual.points:
                trap = judge.trap_in(positions[ply + 1]) if actual.proven == "loss" else None
                slips = (Mistake(ply, position, actual, best, sequel.move, trap), *slips)
        else:
            assessments[ply] = judge.last(position)
        if stop and stop.is_set():
            break
        review = Review(positions, tuple(assessments), slips)
        if on_progress:
            on_progress(review)
    return review


def start_of(game: Game, number: int) -> Position:
    """The start of a record, once its moves are seen to be legal, and to lead to its result."""
    try:
        start, *_ = positions = game.positions()
    except RecordError as error:
        raise RecordError(f"game {number}: {error}") from None
    if (outcome := positions[-1].outcome()) and outcome.winner != game.winner:
        raise RecordError(f'game {number}: its "winner" is not the one that its moves lead to')
    return start


class _Judge:
    """Spends the engine's nodes on one game."""

    def __init__(self, engine: Engine | None, nodes: int, stop: Event | None) -> None:
        from colosseum_survival.engine import Engine

        if engine:
            engine.clear()
        self._engine, self._nodes, self._stop = engine or Engine(), nodes, stop
        self._left_for_proofs = _ALL_PROOFS * nodes

    def last(self, position: Position) -> Assessment:
        if outcome := position.outcome():
            proven: Proof = "tie" if outcome.winner is None else "win" if outcome.winner == position.turn else "loss"
            return Assessment(POINTS[proven], proven, None)
        return self._solve(position) or self._search(position, None, self._nodes)

    def best_beside(self, position: Position, played: Assessment) -> Assessment:
        """The better of the move played, whose value is known from the sequel, and the best of the others."""
        others = [move for move in position.legal_moves() if move != played.move]
        if played.proven == "win" or not others:
            return played
        rival = self._search(position, others, self._nodes)
        if played.proven and not rival.proven and (exact := self._solve(position)):
            return exact if exact.points > played.points else played
        if not rival.proven and rival.points > played.points + _SUSPECT:
            rival = self._search(position, others, _SECOND_LOOK * self._nodes)
        best = rival if rival.points > played.points else played
        is_proven = rival.proven == "win" or (rival.proven and played.proven)
        return best if is_proven else best._replace(proven=None)

    def trap_in(self, lost: Position) -> int | None:
        """How many moves the winner needs from here, if at most two."""
        if lost.is_over():
            return 0
        wins = (moves for moves in (1, 2) if self._full_width.search(lost, depth=2 * moves - 1).proven == "win")
        return next(wins, None)

    @cached_property
    def _full_width(self) -> Engine:
        """The usual search is selective, so the win that it finds need not be the shortest."""
        from colosseum_survival.engine import Engine

        return Engine("territory", table_mb=1, reductions=False)

    def _search(self, position: Position, moves: list[Move] | None, nodes: int) -> Assessment:
        return _assessment(self._engine.search(position, nodes=nodes, moves=moves, stop=self._stop))

    def _solve(self, position: Position) -> Assessment | None:
        nodes = min(_ONE_PROOF * self._nodes, self._left_for_proofs // 2)
        if nodes < self._nodes:
            return None
        result = self._engine.solve(position, nodes=nodes, stop=self._stop)
        self._left_for_proofs -= result.nodes
        return _assessment(result) if result.proven else None


def _assessment(result: Result) -> Assessment:
    return Assessment(expected_points(result), result.proven, result.move)
