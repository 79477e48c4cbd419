"""Reviews a game from its last move to its first, so that each search builds on what is known of the sequel.

Scouts, one a core, search stretches of the game for rivals to the moves played. The caller's thread follows them with
the solver, and plays the proofs out. The stretches are fixed and share nothing, so any number of cores agree.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate, chain
from threading import Event
from typing import TYPE_CHECKING

from colosseum_survival.arena.record_keys import RecordError
from colosseum_survival.arena.records import Game
from colosseum_survival.cores import cores
from colosseum_survival.errors import whole_number
from colosseum_survival.reasons import Analyst, Assessment
from colosseum_survival.rules import Move, Position
from colosseum_survival.studies.review.findings import Mistake, Review

if TYPE_CHECKING:
    from colosseum_survival.engine import Engine

_GAME_NODES, _MOST_NODES = 800_000, 40_000
_USUAL_LENGTH = 0.5  # plies for each cell
# In multiples of a review's `nodes`:
_SECOND_LOOK = 4
_ONE_PROOF = 100
_ALL_PROOFS = 200

_SUSPECT = 0.05  # expected points
_STRETCH = 10  # plies


def review_game(
    start: Position,
    moves: Iterable[Move | str],
    *,
    nodes: int | None = None,
    engine: Engine | None = None,
    stop: Event | None = None,
    on_progress: Callable[[Review], object] | None = None,
) -> Review:
    """Judge each move of a game. The same arguments always give the same review, on any number of cores.

    Args:
        start: The position before the first move.
        moves: The moves, or their texts. The game need not be over.
        nodes: The effort of a first look at one position. All other effort is in proportion. By default it is
            up to 40,000, and less in a long game or on a large board.
        engine: An engine to use in place of new ones, which leaves the other cores idle. It is cleared first.
        stop: Once this is set, the review so far is returned.
        on_progress: Called with the review so far, after each position, on the caller's thread. What it has found
            last may still be moved to an earlier ply, as more is proven.

    Returns:
        Each position's prospects, and each move that had a better one, with the reason.

    Raises:
        RulesError: A move can't be read or played.
        InputError: `nodes` is not a whole number from 1.
    """
    played = [Move.parse(move) if isinstance(move, str) else move for move in moves]
    positions = tuple(accumulate(played, Position.play, initial=start))
    nodes = _usual_nodes(positions) if nodes is None else whole_number("nodes", nodes)
    review = Review(positions, (None,) * len(positions), ())
    with _scouting(positions, played, nodes, engine, stop) as rivals:
        judge = _Judge(Analyst(engine, stop), nodes)
        for so_far in _judged(review, played, rivals, judge):
            if stop and stop.is_set():
                break
            review = so_far
            if on_progress:
                on_progress(review)
    return review


def _judged(
    review: Review, moves: Sequence[Move], rivals: Iterator[Assessment | None], judge: _Judge
) -> Iterator[Review]:
    """The review so far, after each position. The first slip is given at once, and again once the solver has tried."""
    positions = review.positions
    sequel = judge.last(positions[-1])
    yield (review := replace(review, assessments=(*review.assessments[:-1], sequel)))
    for ply in reversed(range(len(moves))):
        played = sequel.before(moves[ply])
        sequel = _better(played, next(rivals))
        if played.proven and not sequel.proven:
            if ply and not review.slips and sequel.points > played.points:
                yield judge.record(review, ply, played, sequel)
            if exact := judge.solve(positions[ply]):
                sequel = exact if exact.points > played.points else played
        yield (review := judge.record(review, ply, played, sequel))


def _usual_nodes(positions: Sequence[Position]) -> int:
    """A game that ends early on a large board gets no more for each move, as its proofs would take the time."""
    return min(_MOST_NODES, int(_GAME_NODES / max(len(positions), _USUAL_LENGTH * positions[0].size ** 2)))


def start_of(game: Game, number: int) -> Position:
    """The start of a record, once its moves are seen to be legal, and to lead to its result."""
    try:
        start, *_ = positions = game.positions()
    except RecordError as error:
        raise RecordError(f"game {number}: {error}") from None
    if (outcome := positions[-1].outcome()) and outcome.winner != game.winner:
        raise RecordError(f'game {number}: its "winner" is not the one that its moves lead to')
    return start


class _Done(Event):
    """Set when the review ends, or when its caller's `stop` is."""

    def __init__(self, stop: Event | None) -> None:
        super().__init__()
        self._stop = stop

    def is_set(self) -> bool:
        return super().is_set() or bool(self._stop and self._stop.is_set())


@contextmanager
def _scouting(
    positions: Sequence[Position], moves: Sequence[Move], nodes: int, engine: Engine | None, stop: Event | None
) -> Iterator[Iterator[Assessment | None]]:
    """Gives the rival of each move, last to first: the best of the others, or None if there is no need of one."""
    done = _Done(stop)

    def scout(end: int) -> list[Assessment | None]:
        analyst, rivals = Analyst(engine, done, table_mb=4), []
        best = analyst.search(positions[end], nodes)
        for ply in reversed(range(max(0, end - _STRETCH), end)):
            played = best.before(moves[ply])
            rivals.append(rival := None if done.is_set() else _rival(analyst, positions[ply], played, nodes))
            best = _better(played, rival)
        return rivals

    ends = range(len(moves), 0, -_STRETCH)
    with ThreadPoolExecutor(len(cores()), "review") as threads:
        try:
            yield chain.from_iterable(map(scout, ends) if engine else threads.map(scout, ends))
        finally:
            done.set()
            threads.shutdown(cancel_futures=True)


def _rival(analyst: Analyst, position: Position, played: Assessment, nodes: int) -> Assessment | None:
    others = [move for move in position.legal_moves() if move != played.move]
    if played.proven == "win" or not others:
        return None
    rival = analyst.search(position, nodes, others)
    is_suspect = not rival.proven and rival.points > played.points + _SUSPECT
    return analyst.search(position, _SECOND_LOOK * nodes, others) if is_suspect else rival


def _better(played: Assessment, rival: Assessment | None) -> Assessment:
    """The better of the move played and the best of the others, as the value of their position."""
    if rival is None or played.proven == "win":
        return played
    best = rival if rival.points > played.points else played
    is_proven = rival.proven == "win" or (rival.proven and played.proven)
    return best if is_proven else best._replace(proven=None)


class _Judge:
    """Spends the solver's nodes on one game."""

    def __init__(self, analyst: Analyst, nodes: int) -> None:
        self._analyst, self._nodes, self._left = analyst, nodes, _ALL_PROOFS * nodes

    def last(self, position: Position) -> Assessment:
        return self.solve(position) or self._analyst.search(position, self._nodes)

    def record(self, review: Review, ply: int, played: Assessment, best: Assessment) -> Review:
        """The review with one more position, and with its move among the slips if it is one."""
        position, slips = review.positions[ply], review.slips
        if best.points > played.points:
            slips = (Mistake(ply, position, *(self._analyst.completed(position, x) for x in (played, best))), *slips)
        return Review(review.positions, (*review.assessments[:ply], best, *review.assessments[ply + 1 :]), slips)

    def solve(self, position: Position) -> Assessment | None:
        nodes, before = min(_ONE_PROOF * self._nodes, self._left // 2), self._analyst.nodes
        if nodes < self._nodes:
            return None
        found = self._analyst.solve(position, nodes)
        self._left -= self._analyst.nodes - before
        return found if found.proven else None
