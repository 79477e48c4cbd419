"""The agent `minimax`: the classic course agent, on the search library."""

from math import inf, isfinite
from random import Random
from typing import Literal

from colosseum_survival.agents.base import require_positive, time_limit
from colosseum_survival.errors import InputError
from colosseum_survival.games import Colosseum
from colosseum_survival.games.heuristics import Heuristic, parse_heuristic
from colosseum_survival.rules import GameOverError, Move, Position
from colosseum_survival.search import Analysis, search
from colosseum_survival.search.score import MAX_DEPTH

DEFAULT_DEPTH = 2


class MinimaxAgent:
    """Alpha-beta on a heuristic. It answers from a shallower search if the referee's clock is about to run out.

    Args:
        seed: The source of its randomness, which only `ties="random"` uses.
        depth: The plies to search. By default it is 2, or unlimited if `time` is given.
        time: The seconds to deepen in.
        heuristic: A name, a weighted sum of names, or a function of a position and the player whose view it takes.
        ties: Which of equal moves to play: the one nearest the centre, or a random one.
        pruning: Whether to make cutoffs. This changes only the work, never the value or the move.
        ordering: Whether to try good moves first and keep a table. This too changes only the work.

    Raises:
        InputError: An argument is out of range, or the heuristic is unknown.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        depth: int | None = None,
        time: float | None = None,
        heuristic: str | Heuristic = "mobility",
        ties: Literal["centre", "center", "random"] = "centre",
        pruning: bool = True,
        ordering: bool = True,
    ) -> None:
        require_positive(depth=depth, time=time)
        if depth and depth > MAX_DEPTH:
            raise InputError(f"`depth` must be at most {MAX_DEPTH}, not {depth}")
        self._depth, self._time = depth or (None if time else DEFAULT_DEPTH), time
        self._heuristic = parse_heuristic(heuristic) if isinstance(heuristic, str) else heuristic
        self._rng = Random(seed) if ties == "random" else None
        self._pruning, self._ordering = pruning, ordering

    def choose(self, position: Position, seconds: float | None = None) -> Move:
        if (move := self.analyse(position, seconds).move) is None:
            raise GameOverError
        return move

    def analyse(self, position: Position, seconds: float | None = None) -> Analysis[Move]:
        """The search behind `choose`. Its value is A's."""
        return search(
            Colosseum(self._levelled(position), view=position.turn, win=inf),
            position,
            self._depth,
            seconds=time_limit(self._time, seconds, ends_anyway=bool(self._depth)),
            pruning=self._pruning,
            ordering=self._ordering,
            table=self._ordering,
            moves=by_preference(position, self._rng),
        )

    def _levelled(self, position: Position) -> Heuristic:
        """A tie is worth 0, so 0 must mean a level game. Else `attack`, never above 0, would take any tie."""
        heuristic = self._heuristic
        level = (heuristic(position, "a") + heuristic(position, "b")) / 2
        return (lambda there, me: heuristic(there, me) - level) if level and isfinite(level) else heuristic


def by_preference(position: Position, rng: Random | None) -> list[Move]:
    """The legal moves, shuffled or else from the centre outward. Of equally good ones, the search takes the first."""
    moves, last = position.legal_moves(), position.size - 1
    if rng:
        rng.shuffle(moves)
        return moves
    return sorted(moves, key=lambda move: (2 * move.row - last) ** 2 + (2 * move.col - last) ** 2)
