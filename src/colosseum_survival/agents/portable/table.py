"""What earlier searches found."""

from __future__ import annotations

from colosseum_survival.agents.portable.state import NO_MOVE, WIN

MAX_DEPTH = 64
TABLE_ENTRIES = 200_000
LOWER, UPPER, EXACT = 1, 2, 3
"""What kind of bound a stored value is. An exact one is both."""


class Table:
    """Starts afresh when full. Keys and entries are plain integers, which the garbage collector never visits."""

    def __init__(self) -> None:
        self._entries: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def store(self, key: int, depth: int, bound: int, value: int, move: int) -> None:
        if len(self._entries) >= TABLE_ENTRIES:
            self._entries.clear()
        if (value == WIN and bound & LOWER) or (value == -WIN and bound & UPPER):
            depth, bound = MAX_DEPTH, EXACT
        self._entries[key] = ((value << 7 | depth) << 2 | bound) << 10 | move

    def probe(self, key: int, depth: int, alpha: int, beta: int) -> tuple[int | None, int]:
        """The value, if what is stored settles this search, and the move to try first."""
        entry = self._entries.get(key)
        if entry is None:
            return None, NO_MOVE
        value, bound = entry >> 19, entry >> 10 & 3
        settles = bound == EXACT or (value >= beta if bound == LOWER else value <= alpha)
        return value if settles and entry >> 12 & 127 >= depth else None, entry & 1023
