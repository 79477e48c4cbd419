"""How a long step tells of its progress."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TypeAlias

Show: TypeAlias = Callable[[int, int, str], None]
"""Takes how much is done, of how much, and some words."""
Progress: TypeAlias = Callable[[str], AbstractContextManager[Show]]
"""Takes the unit of a step, and gives the `Show` for as long as that step lasts."""


def unseen(unit: str) -> AbstractContextManager[Show]:
    return nullcontext(lambda done, total, words: None)
