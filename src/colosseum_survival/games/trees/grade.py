"""Trying a learner's alpha-beta on many trees, and shrinking a failure until it is easy to follow by hand."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import Any, Literal, NamedTuple

from colosseum_survival.games.trees.learner import Learner, LearnerError
from colosseum_survival.games.trees.parse import tree_from_lists
from colosseum_survival.search import Role, Trace, trace
from colosseum_survival.search.tree import number_text

TREES = 400
_FAILURES_TO_SHRINK = 6


class Mistake(NamedTuple):
    kind: Literal["error", "value", "cuts"]
    message: str
    right: Trace
    """Of the tree on which it went wrong."""


def find_mistake(
    function: Callable[..., Any], *, root: Role = "max", strict: bool = False, seed: int = 0, trees: int = TREES
) -> Mistake | None:
    """The smallest tree found on which the function's value or cuts are wrong, or None if it passes them all.

    The function must search from left to right, and may be fail-soft or fail-hard.
    """
    learner = Learner(function)

    def judge(lists: Any) -> Mistake | None:
        return _judge(learner, lists, root, strict)

    rng = Random(seed)
    samples = sorted((_sample(rng) for _ in range(trees)), key=_size)
    failures = islice(filter(judge, samples), _FAILURES_TO_SHRINK)
    smallest = min((_shrunk(lists, judge) for lists in failures), key=_size, default=None)
    return None if smallest is None else judge(smallest)


def _judge(learner: Learner, lists: Any, root: Role, strict: bool) -> Mistake | None:
    tree = tree_from_lists(lists, root)
    right = trace(tree, strict=strict)
    try:
        value = learner.value(tree)
    except LearnerError as error:
        return Mistake("error", str(error), right)
    if value != right.value:
        return Mistake("value", f"it returns {number_text(value)}, but the value is {number_text(right.value)}", right)
    pruned = learner.pruned(tree)
    if pruned in (right.pruned, trace(tree, strict=strict, fail_hard=True).pruned):
        return None
    faults = []
    if missed := [leaf for leaf in right.pruned if leaf not in pruned]:
        faults.append(f"reads {_leaves(missed)}, which alpha-beta prunes")
    if needless := [leaf for leaf in pruned if leaf not in right.pruned]:
        faults.append(f"skips {_leaves(needless)}, which alpha-beta must read")
    return Mistake("cuts", f"its value is right, but it {', and '.join(faults)}", right)


def _leaves(numbers: list[int]) -> str:
    return ("leaf " if len(numbers) == 1 else "leaves ") + ", ".join(f"#{number}" for number in numbers)


def _sample(rng: Random) -> Any:
    """Full or ragged; with many ties or none; and some with values beyond any stand-in for infinity."""
    depth, raggedness = rng.randint(1, 6), rng.choice([0, 0.25])
    reach, widest = rng.choice([2, 9, 9, 99, 10**4, 10**12]), 3 if depth < 4 else 2

    def grow(levels: int) -> Any:
        if levels == 0 or (levels < depth and rng.random() < raggedness):
            return rng.randint(-reach, reach)
        return [grow(levels - 1) for _ in range(rng.choice([1, 2, widest, widest]))]

    return grow(depth)


def _size(lists: Any) -> tuple[int, int]:
    """Nodes first, then how plain the values are."""
    if not isinstance(lists, list):
        return 1, 2 * abs(lists) + (lists < 0)
    sizes = [_size(child) for child in lists]
    return 1 + sum(nodes for nodes, _ in sizes), sum(weight for _, weight in sizes)


def _shrunk(lists: Any, fails: Callable[[Any], object]) -> Any:
    while True:
        candidates = (other for other in (*_simpler(lists), _ranked(lists)) if isinstance(other, list))
        smaller = (other for other in candidates if _size(other) < _size(lists))
        if (found := next(filter(fails, smaller), None)) is None:
            return lists
        lists = found


def _simpler(lists: Any) -> Iterator[Any]:
    """The same with one change: a node replaced by one below it, a child dropped, or a value nearer to zero."""
    if not isinstance(lists, list):
        yield from (0, abs(lists), int(lists / 10), int(lists / 2))
        return
    yield from _below(lists)
    for index, child in enumerate(lists):
        if len(lists) > 1:
            yield lists[:index] + lists[index + 1 :]
        yield from ([*lists[:index], other, *lists[index + 1 :]] for other in _simpler(child))


def _below(lists: list[Any]) -> Iterator[Any]:
    for child in lists:
        yield child
        if isinstance(child, list):
            yield from _below(child)


def _ranked(lists: list[Any]) -> Any:
    """The values replaced by 0, 1, 2... in the same order."""
    values = sorted({item for item in _below(lists) if not isinstance(item, list)})

    def ranks(item: Any) -> Any:
        return [ranks(child) for child in item] if isinstance(item, list) else values.index(item)

    return ranks(lists)
