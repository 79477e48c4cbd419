"""What every player is."""

from typing import Protocol

from colosseum_survival.errors import InputError
from colosseum_survival.rules import Move, Position

DEFAULT_SECONDS = 1.0


class Agent(Protocol):
    """A player for one game. Make a new one for the next, so that nothing carries over.

    It may also have an attribute `info`, which `choose` sets to the figures of its search, as in
    `{"depth": 4, "nodes": 1200}`. The referee keeps them as it does a printed `info` line.
    """

    def choose(self, position: Position, seconds: float | None = None) -> Move:
        """Choose a move.

        Args:
            position: A game that is not over.
            seconds: The referee's limit for this move, or None if there is no clock.

        Returns:
            A legal move for the side to move.
        """
        ...


def thinking_time(own: float | None, limit: float | None) -> float:
    """How long to think: an agent's own `time` option, kept safely inside the referee's limit."""
    if limit is None:
        return DEFAULT_SECONDS if own is None else own
    safe = max(limit / 2, limit * 0.97 - 0.01)
    return safe if own is None else min(own, safe)


def time_limit(own: float | None, limit: float | None, *, ends_anyway: bool) -> float | None:
    """`thinking_time`, or None if no time was given and a depth or a count ends the search anyway."""
    return None if ends_anyway and not (own or limit) else thinking_time(own, limit)


def require_positive(**options: float | None) -> None:
    """Refuse an option that is given and is not a finite number above zero."""
    for name, value in options.items():
        if value is not None and not 0 < value < float("inf"):
            raise InputError(f"`{name}` must be a number above 0, not {value}")
