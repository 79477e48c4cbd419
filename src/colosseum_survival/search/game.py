"""All that the algorithms know of a game."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Sequence
from math import inf
from typing import Any, Protocol, TypeVar

from colosseum_survival.errors import ColosseumError

S = TypeVar("S")
"""A game's state."""
M = TypeVar("M")
"""A game's move."""


class SearchError(ColosseumError):
    """A search was given limits that make no sense, or a game that breaks the protocol."""


class Game(Protocol[S, M]):
    """A game for two players, MAX and MIN, with no chance and nothing hidden. Every value is MAX's.

    Any class with the four abstract methods is one, whether or not it is a subclass. The others have defaults.
    """

    prefers_fast_wins: bool = True
    """Whether, of two equal outcomes, the winner takes the sooner and the loser the later."""
    decisive: float = inf
    """What a win is worth, if every win is worth the same. Deepening stops on finding one."""

    @abstractmethod
    def max_to_move(self, state: S, /) -> bool:
        """Whose turn it is. It is asked in every state, so a player may move twice."""

    @abstractmethod
    def moves(self, state: S, /) -> Sequence[M]:
        """The legal moves in a game that is not over. A player who must pass has one move: the pass."""

    @abstractmethod
    def play(self, state: S, move: M, /) -> S:
        """The state after a move. It must leave `state` as it was."""

    @abstractmethod
    def outcome(self, state: S, /) -> float | None:
        """None while the game goes on; then above 0 if MAX won, below 0 if MIN won, and 0 for a tie."""

    def evaluate(self, state: S, /) -> float:
        """An estimate of a game that is not over, for where the depth limit stops the search."""
        return 0

    def quiesce(self, state: S, value: float, alpha: float, beta: float, /) -> float:
        """The estimate `value`, corrected by a search of the captures, or whatever else can't wait.

        As with alpha-beta, the answer need only be exact between `alpha` and `beta`, and may be a bound outside them.
        """
        return value

    def hint(self, state: S, move: M, /) -> float:
        """How promising a move looks to the player who makes it. The highest is tried first."""
        return 0

    def key(self, state: S, /) -> Hashable:
        """What a transposition table knows a state by. States with equal keys must have the same future."""
        return state

    def move_name(self, state: S, move: M, /) -> str:
        return str(move)


REQUIRED = ("max_to_move", "moves", "play", "outcome")
OPTIONAL = ("evaluate", "quiesce", "hint", "key", "move_name", "prefers_fast_wins", "decisive")
_StandIn: Any = type("StandIn", (Game,), dict.fromkeys(REQUIRED))


def with_defaults(game: Game[S, M]) -> Game[S, M]:
    """The game itself if it has every member of a `Game`, and otherwise a stand-in that adds the defaults."""
    if isinstance(game, type):
        raise SearchError(f"give the game as an object, {game.__name__}(), and not as its class")
    if lacking := [name for name in REQUIRED if not hasattr(game, name)]:
        name = type(game).__name__
        raise SearchError(f"{name} has no {'(), '.join(lacking)}(): a game needs {'(), '.join(REQUIRED)}()")
    if all(hasattr(game, name) for name in OPTIONAL):
        return game
    members = {name: getattr(game, name) for name in (*REQUIRED, *OPTIONAL) if hasattr(game, name)}
    whole: Game[S, M] = _StandIn()
    vars(whole).update(members)
    return whole


def has_own(game: Game[S, M], method: str) -> bool:
    """Whether the game has more than the default of an optional method, which a search can save itself."""
    return getattr(getattr(game, method), "__func__", None) is not getattr(Game, method)


def quiescence_of(game: Game[S, M]) -> Callable[[S, float, float, float], float] | None:
    return game.quiesce if has_own(with_defaults(game), "quiesce") else None


def legal_moves(game: Game[S, M], state: S) -> list[M]:
    """The moves of a game that is not over, of which there must be one, in a list that is the caller's to reorder."""
    moves = list(game.moves(state))
    if not moves:
        raise SearchError(f"{state!r} has no outcome and no moves: give a player who must pass a move that passes")
    return moves
