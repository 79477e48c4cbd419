"""Colosseum Survival: the rules, an engine, an arena for agents, and a library of game search."""

from typing import TYPE_CHECKING

from colosseum_survival.errors import ColosseumError
from colosseum_survival.rules import IllegalMoveError, Move, NotationError, Outcome, Position, Side

if TYPE_CHECKING:
    from colosseum_survival.engine import Engine, Result
else:

    def __getattr__(name: str) -> object:
        """The engine is imported on first use, so that what needs none never waits for Numba."""
        if name not in ("Engine", "Result"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from colosseum_survival import engine

        return getattr(engine, name)


__all__ = [
    "ColosseumError",
    "Engine",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Outcome",
    "Position",
    "Result",
    "Side",
]
