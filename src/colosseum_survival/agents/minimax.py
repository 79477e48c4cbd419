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
    """Two plies unless it is given a `depth`, or a `time` to deepen in. It stops short if the referee's clock says so.

    `heuristic` is a name, a weighted sum of names, or a function of a position and the player whose view it takes.
    `pruning` and `ordering` change only the work: the value and the move stay the same.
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
            raise InputError(f"depth must be at most {MAX_DEPTH}, not {depth}")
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
