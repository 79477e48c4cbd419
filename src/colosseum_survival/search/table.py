"""The transposition table: what is known of states that the search has met before."""

from collections.abc import Hashable
from typing import NamedTuple

from colosseum_survival.search.score import Line, Score

DEFAULT_ENTRIES = 200_000


class Entry(NamedTuple):
    score: Score
    """With its tie-break counted from this state, so that it serves at any distance from the root."""
    line: Line
    at_least: bool
    """The true score is no lower. It is exact if `at_most` holds too."""
    at_most: bool
    depth: float
    estimated: bool
    """Whether the score rests on an evaluation, rather than on finished games alone."""

    def holds_at(self, depth: float) -> bool:
        """A deeper search's estimate is not used, so that the value stays exactly minimax's at the depth asked."""
        return depth == self.depth or (depth > self.depth and not self.estimated)


class Table:
    """At most `capacity` entries. When it is full, the older half is forgotten."""

    def __init__(self, capacity: int = DEFAULT_ENTRIES) -> None:
        self._half = max(1, capacity // 2)
        self._new: dict[Hashable, Entry] = {}
        self._old: dict[Hashable, Entry] = {}

    def get(self, key: Hashable) -> Entry | None:
        return self._new.get(key) or (self._old.get(key) if self._old else None)

    def put(self, key: Hashable, entry: Entry) -> None:
        if len(self._new) >= self._half:
            self._old, self._new = self._new, {}
        self._new[key] = entry

    def __len__(self) -> int:
        return len(self._new) + len(self._old)
