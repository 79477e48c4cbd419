"""The transposition table: what is known of states that the search has met before."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import repeat
from sys import getsizeof
from typing import Any, TypeAlias

from colosseum_survival.search.score import MINUS_INFINITY, Score

Entry: TypeAlias = tuple[Score, bool, bool, float, bool, Any, int]
"""In order:

- The score, with its tie-break counted from this state, so that it serves at any distance from the root.
- Whether the true score is at least that, and whether it is at most that.
- The depth that was searched, and whether the score rests on an estimate rather than on finished games alone.
- The best move, and the nodes that it all cost.

It is a plain tuple, since a named one takes longer to make than a node of some games.
"""

NO_MOVE: Any = object()
NO_ENTRY: Entry = (MINUS_INFINITY, False, False, -1, True, NO_MOVE, 0)
_BYTES_BESIDE_KEY = 280


class Table(defaultdict[Hashable, Entry]):
    """It holds about `megabytes` of entries whose keys are as large as `key`. Any other key gives `NO_ENTRY`."""

    def __init__(self, megabytes: float, key: Hashable) -> None:
        super().__init__(repeat(NO_ENTRY).__next__)
        self._capacity = megabytes * 2**20 / (_BYTES_BESIDE_KEY + _size(key))

    def trim(self) -> None:
        """If it is full, forget the half that would cost least to search again, and of equal entries the older."""
        if len(self) > self._capacity:
            for key in sorted(self, key=lambda key: self[key][-1])[: len(self) - int(self._capacity / 2)]:
                del self[key]


def _size(key: object) -> int:
    """Roughly, in bytes."""
    if isinstance(key, tuple | frozenset):
        return getsizeof(key) + sum(map(_size, key))
    names = getattr(key, "__dict__", None) or getattr(key, "__slots__", ())
    return getsizeof(key) + sum(getsizeof(getattr(key, name, None)) for name in names)
