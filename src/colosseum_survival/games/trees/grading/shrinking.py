"""Making a tree on which a function fails as small and as plain as it can be."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any


def shrunk(lists: Any, fails: Callable[[Any], object]) -> Any:
    """Leaves that differ stay different."""
    while True:
        candidates = (other for other in (*_smaller(lists), *_renumbered(lists)) if isinstance(other, list))
        if (found := next((other for other in candidates if size(other) < size(lists) and fails(other)), None)) is None:
            return lists
        lists = found


def size(lists: Any) -> tuple[int, int]:
    """Nodes first, then how plain the values are. Small positive ones are the plainest."""
    if not isinstance(lists, list):
        return 1, lists if lists > 0 else 100 - lists
    sizes = [size(child) for child in lists]
    return 1 + sum(nodes for nodes, _ in sizes), sum(weight for _, weight in sizes)


def mapped(lists: Any, change: Callable[[int], int]) -> Any:
    return [mapped(child, change) for child in lists] if isinstance(lists, list) else change(lists)


def _smaller(lists: Any) -> Iterator[Any]:
    """The same with one change: a node replaced by one below it, or a child dropped."""
    if not isinstance(lists, list):
        return
    yield from _below(lists)
    for index, child in enumerate(lists):
        if len(lists) > 1:
            yield lists[:index] + lists[index + 1 :]
        yield from ([*lists[:index], other, *lists[index + 1 :]] for other in _smaller(child))


def _below(lists: list[Any]) -> Iterator[Any]:
    for child in lists:
        yield child
        if isinstance(child, list):
            yield from _below(child)


def _renumbered(lists: list[Any]) -> Iterator[Any]:
    """The values replaced by 1, 2, 3... in the same order, or by a run that starts lower, which a fault may need."""
    values = sorted({item for item in _below(lists) if not isinstance(item, list)})
    for first in range(1, -len(values) - 2, -1):
        yield mapped(lists, dict(zip(values, count(first), strict=False)).__getitem__)
