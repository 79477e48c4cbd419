"""Random trees to test with. Many functions are written for some trees only, such as the binary ones of depth 3."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Any, NamedTuple

LARGEST = 98
"""No leaf is further from 0, so that even 99 may stand in for infinity."""


class Family(NamedTuple):
    is_full: bool = False
    """Every leaf lies at the same depth."""
    branching: int | None = None
    depth: int | None = None
    """That of every leaf if it is full, and otherwise the greatest."""

    def sample(self, rng: Random, *, ties: bool = False, depth: int | None = None) -> Any:
        """Nested lists. The leaves are all different, unless it is to have `ties`."""
        deepest = self.depth or (3 if self.branching in (3, 4) else 6)
        depth = depth or (self.is_full and self.depth) or rng.randint(1, deepest)
        raggedness, widest = 0 if self.is_full else rng.choice([0, 0.25]), 3 if depth < 4 else 2
        values = (rng.randint(-2, 2) for _ in count()) if ties else _shuffled(rng)

        def grow(levels: int) -> Any:
            if levels == 0 or (levels < depth and rng.random() < raggedness):
                return next(values)
            return [grow(levels - 1) for _ in range(self.branching or rng.choice([1, 2, widest, widest]))]

        return grow(depth)

    def holds(self, lists: Any) -> bool:
        level, depths = [lists], set()
        for depth in count():
            inner = [node for node in level if isinstance(node, list)]
            depths |= {depth} if len(inner) < len(level) else set()
            if not inner or (self.branching and any(len(node) != self.branching for node in inner)):
                break
            level = [child for node in inner for child in node]
        if self.is_full:
            return not inner and len(depths) == 1 and self.depth in (None, depth)
        return not inner and depth <= (self.depth or depth)

    def __str__(self) -> str:
        marks = [f"{self.branching} children a node"] * bool(self.branching)
        marks += [f"every leaf at depth {self.depth}" if self.depth else "every leaf at one depth"] * self.is_full
        return " and ".join(marks) or f"at most {self.depth} levels"


_DEPTHS = (3, 2, 4)
ANY, FULL = Family(), Family(True)
FOR_NODES = [FULL, Family(False, 2), Family(True, 2), *(Family(True, b, d) for b in (None, 2) for d in _DEPTHS)]
_ROWS = ((2, None), (3, None), (4, None), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (2, 5))
FOR_ROWS = [Family(True, *shape) for shape in _ROWS]
"""Those of one depth go from the shortest row to the longest."""


def _shuffled(rng: Random) -> Iterator[int]:
    return iter(rng.sample(range(-LARGEST, LARGEST + 1), 2 * LARGEST + 1))
