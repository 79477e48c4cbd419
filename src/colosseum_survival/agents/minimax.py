"""The agent `minimax`: the classic course agent, on the search library."""

from dataclasses import replace
from functools import cache
from math import inf, isfinite
from random import Random
from typing import Any, Literal

from colosseum_survival.agents.base import require_positive, time_limit
from colosseum_survival.errors import InputError
from colosseum_survival.games import Colosseum, packed_colosseum
from colosseum_survival.games.heuristics import Heuristic, parse_heuristic, parse_terms
from colosseum_survival.games.packed_colosseum import PackedColosseum, Weights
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
        history: With `ordering`, whether to use the history heuristic.
        pvs: With `ordering`, whether to use principal-variation search.
        compiled: Whether to compile the search, which changes only its speed. It takes a named heuristic, or a sum
            whose weights are multiples of 1/256. By default it is on for those, beyond two plies or with `time`.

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
        history: bool = True,
        pvs: bool = True,
        compiled: bool | None = None,
    ) -> None:
        require_positive(depth=depth, time=time)
        if depth and depth > MAX_DEPTH:
            raise InputError(f"`depth` must be at most {MAX_DEPTH}, not {depth}")
        self._depth, self._time = depth or (None if time else DEFAULT_DEPTH), time
        self._heuristic = parse_heuristic(heuristic) if isinstance(heuristic, str) else heuristic
        self._rng = Random(seed) if ties == "random" else None
        self._switches = {"pruning": pruning, "ordering": ordering, "table": ordering, "history": history, "pvs": pvs}
        self.info: dict[str, float] = {}

        # Two plies in Python take less time than loading the compiler does.
        is_wanted = bool(time or (depth or 0) > DEFAULT_DEPTH) if compiled is None else compiled
        can_pack = is_wanted and isinstance(heuristic, str)
        self._weights = packed_colosseum.weights_of(parse_terms(str(heuristic))) if can_pack else None
        if self._weights:
            _compile()
        elif compiled:
            raise InputError("`compiled` takes only a named `heuristic`, or a sum whose weights are multiples of 1/256")

    def choose(self, position: Position, seconds: float | None = None) -> Move:
        found = self.analyse(position, seconds)
        if found.move is None:
            raise GameOverError
        self.info = {"depth": found.depth or 0, "nodes": found.nodes}
        return found.move

    def analyse(self, position: Position, seconds: float | None = None) -> Analysis[Move]:
        """The search behind `choose`. Its value is A's."""
        limit = time_limit(self._time, seconds, ends_anyway=bool(self._depth))
        options: dict[str, Any] = {"depth": self._depth, "seconds": limit, **self._switches}
        moves, heuristic = by_preference(position, self._rng), self._heuristic
        # A tie is worth 0, so 0 must mean a level game. Else `attack`, never above 0, would take any tie.
        level = (heuristic(position, "a") + heuristic(position, "b")) / 2
        if self._weights:
            state, numbers = packed_colosseum.pack(position, self._weights, level), packed_colosseum.numbers_of(moves)
            found = search(PackedColosseum(), state, moves=numbers, compiled=True, **options)
            line = tuple(map(packed_colosseum.move_of, found.line))
            return replace(found, move=line[0] if line else None, line=line)  # type: ignore[arg-type, return-value]
        levelled = (lambda there, me: heuristic(there, me) - level) if level and isfinite(level) else heuristic
        return search(Colosseum(levelled, view=position.turn, win=inf), position, moves=moves, **options)


@cache
def _compile() -> None:
    """Before the first move, so that it is not on the clock."""
    search(PackedColosseum(), packed_colosseum.pack(Position.random(4, 0), Weights(), 0), 0, compiled=True)


def by_preference(position: Position, rng: Random | None) -> list[Move]:
    """The legal moves, shuffled or else from the centre outward. Of equally good ones, the search takes the first."""
    moves, last = position.legal_moves(), position.size - 1
    if rng:
        rng.shuffle(moves)
        return moves
    return sorted(moves, key=lambda move: (2 * move.row - last) ** 2 + (2 * move.col - last) ** 2)
