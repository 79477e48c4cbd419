"""The searches behind a reason. All are limited by nodes, so on one thread the same calls give the same answers."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from colosseum_survival.errors import InputError
from colosseum_survival.reasons.tactics import is_safe, lead, replay, safe_moves, win_at_once
from colosseum_survival.rules import Move, Position

if TYPE_CHECKING:
    from colosseum_survival.engine import Engine, Proof, Result

OPPOSITE: dict[Proof | None, Proof] = {"win": "loss", "tie": "tie", "loss": "win"}
LONGEST_WIN = 5
"""The most moves, of the winner's own, that a search at full width looks ahead."""

_TRUSTED_PLIES = 4
_PLAYING_NODES, _DISTANCE_NODES = 800, 20_000
_GLANCE_NODES, _SEARCH_NODES = 2_000, 300_000
_EASY_PROOF, _HARD_PROOF = 80_000, 5_000_000  # nodes
_BRIEF = 50_000  # nodes; a search of no more is not worth a thread to stop it from


class Assessment(NamedTuple):
    """A position's expected points for the side to move, and its best move, which is None once the game is over."""

    points: float
    proven: Proof | None
    move: Move | None
    sequel: tuple[Move, ...] = ()
    """The play that is expected after `move`."""

    @classmethod
    def of(cls, result: Result) -> Assessment:
        if result.points is None:
            raise InputError("prospects need an engine with the default evaluation: territory gives no expected points")
        return cls(result.points, result.proven, result.move, result.line[1:])

    @property
    def line(self) -> tuple[Move, ...]:
        return (self.move, *self.sequel) if self.move else ()

    @property
    def words(self) -> str:
        return f"a proven {self.proven}" if self.proven else f"{self.points:.0%}"

    def before(self, move: Move) -> Assessment:
        """The value of the move that led here, to the player who made it."""
        return Assessment(1 - self.points, OPPOSITE.get(self.proven), move, self.line)


class Analyst:
    """Puts questions to one engine. Once `stop` is set, its answers come at once and mean nothing."""

    def __init__(
        self, engine: Engine | None = None, stop: Event | None = None, table_mb: int = 16, threads: int = 1
    ) -> None:
        from colosseum_survival.engine import Engine

        if engine:
            engine.clear()
        self._engine, self._stop = engine or Engine(threads=threads, table_mb=table_mb * min(threads, 8)), stop
        self.nodes = 0
        """Of all its searches so far."""

    def search(self, position: Position, nodes: int, moves: Iterable[Move] | None = None) -> Assessment:
        """The best of `moves`, or of all. A finished game has its result."""
        if position.is_over():
            return _result_of(position)
        return self._count(self._engine.search(position, nodes=nodes, moves=moves, stop=self._stop_for(nodes)))

    def solve(self, position: Position, nodes: int) -> Assessment:
        """The exact result, or an estimate if the nodes run out first."""
        if position.is_over():
            return _result_of(position)
        return self._count(self._engine.solve(position, nodes=nodes, stop=self._stop_for(nodes)))

    def prove(self, position: Position, nodes: int = _HARD_PROOF) -> Assessment:
        """The exact result if about so many nodes can find it, and else an estimate."""
        # The solver may remember the proof. If not, the best-first search finds a win far sooner on an open board.
        for ask, effort in (self.solve, _GLANCE_NODES), (self.search, min(nodes, _SEARCH_NODES)), (self.solve, nodes):
            if (found := ask(position, effort)).proven:
                break
        return found

    def full_width(self, position: Position, moves: int, nodes: int | None = None) -> Result:
        """A search that skips nothing. So it finds the quickest win in up to so many `moves`, or the slowest loss."""
        self._full_width.clear()  # a longer win that it remembered would end the search before a shorter was found
        result = self._full_width.search(position, depth=2 * moves - 1, nodes=nodes)
        self.nodes += result.nodes
        return result

    def defence(self, lost: Position) -> Move:
        """A stubborn move in a lost position. It never loses at once if another would not."""
        move = self.full_width(lost, LONGEST_WIN, _DISTANCE_NODES).move
        return move if is_safe(lost, move) else next(safe_moves(lost), move)

    def play_out(self, position: Position, proven: Proof, nodes: int = _HARD_PROOF) -> tuple[Move, ...]:
        """The play to the end from a position whose result is known. It stops where `nodes` can't prove that again."""
        line: list[Move] = []
        while not position.is_over():
            move = self.defence(position) if proven == "loss" else self._keeping(position, proven, nodes)
            if move is None:
                break
            line.append(move)
            position, proven = position.play_unchecked(move), OPPOSITE[proven]
        return tuple(line)

    def completed(self, position: Position, choice: Assessment) -> Assessment:
        """If the result of a move is proven, the same with its sequel played out to the end of the game.

        The best defence is tried first. If that is dear to refute, the line that came with the proof is followed.
        """
        if choice.proven is None:
            return choice
        results = choice.proven, OPPOSITE[choice.proven]  # for the side to move, after an even and an odd ply
        for start, nodes in (choice.line[:1], _EASY_PROOF), (choice.line, _EASY_PROOF), (choice.line[:1], _HARD_PROOF):
            line = start + self.play_out(replay(position, start)[-1], results[len(start) % 2], nodes)
            if (end := replay(position, line)[-1]).is_over() and _result_of(end).proven == results[len(line) % 2]:
                break
        return choice._replace(sequel=line[1:])

    def play_on(self, position: Position, line: tuple[Move, ...], plies: int) -> tuple[Move, ...]:
        """A line's first moves, and then the engine's own, up to so many plies. A search barely saw its last moves."""
        moves = list(line[:_TRUSTED_PLIES])
        position = replay(position, moves)[-1]
        while len(moves) < plies and (move := self.search(position, _PLAYING_NODES).move):
            moves.append(move)
            position = position.play_unchecked(move)
        return tuple(moves)

    def _keeping(self, position: Position, proven: Proof, nodes: int) -> Move | None:
        """A move that keeps a win or a tie. A win in one or two moves is always taken, and most other short ones."""
        if proven == "win":
            if move := win_at_once(position):
                return move
            for moves, effort in (2, None), (LONGEST_WIN, _DISTANCE_NODES):
                if (quick := self.full_width(position, moves, effort)).proven == "win":
                    return quick.move
        found = self.prove(position, nodes)
        return found.move if found.proven == proven else None

    @cached_property
    def _full_width(self) -> Engine:
        from colosseum_survival.engine import Engine

        return Engine("territory", table_mb=2, reductions=False)

    def _stop_for(self, nodes: int) -> Event | None:
        return self._stop if nodes > _BRIEF else None

    def _count(self, result: Result) -> Assessment:
        self.nodes += result.nodes
        return Assessment.of(result)


def _result_of(over: Position) -> Assessment:
    margin = lead(over, over.turn)
    if margin == 0:
        return Assessment(0.5, "tie", None)
    return Assessment(1.0, "win", None) if margin > 0 else Assessment(0.0, "loss", None)
