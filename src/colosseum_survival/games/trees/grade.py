"""Trying a learner's alpha-beta on many trees, and showing a failure on one that is easy to follow by hand."""

from collections.abc import Callable
from functools import partial
from itertools import islice, product
from operator import mul
from random import Random
from typing import Any, Literal, NamedTuple

from colosseum_survival.games.trees.grading.families import ANY
from colosseum_survival.games.trees.grading.learner import Learner, LearnerError, Watcher
from colosseum_survival.games.trees.grading.shrinking import mapped, shrunk, size
from colosseum_survival.games.trees.parse import tree_from_lists
from colosseum_survival.search import Role, Trace, trace
from colosseum_survival.search.tree import number_text

TREES = 400
_FAILURES_TO_SHRINK = 6
_SCALED_TREES = 40
_FICKLE = "it is right at one call and wrong at another, so it keeps something between calls, or is random"


class Mistake(NamedTuple):
    kind: Literal["error", "value", "cuts"]
    message: str
    right: Trace
    """Of the tree on which it went wrong."""


class Verdict(NamedTuple):
    mistake: Mistake | None
    call: str = ""
    """The form in which the function got its trees, and its other arguments."""
    caveats: tuple[str, ...] = ()
    """Sentences on the trees that it is not written for."""
    is_other_strictness: bool = False
    """Its only fault is that it cuts on `>` where `≥` was asked for, or the reverse."""


def find_mistake(
    function: Callable[..., Any], *, root: Role = "max", strict: bool = False, seed: int = 0, trees: int = TREES
) -> Mistake | None:
    """Test an alpha-beta that searches from left to right. It may be fail-soft, fail-hard or negamax.

    A loop without end in the function's own file is stopped, but not one that sleeps or waits.

    Args:
        function: It takes a tree as lists, nodes, dictionaries, a flat row or a game, as its parameters' names say.
        root: Who moves first.
        strict: Expect cuts only when alpha is above beta.
        seed: Picks the trees.
        trees: How many to try.

    Returns:
        The smallest tree found on which the value is wrong, or else the cuts are. None if it passes them all.

    Raises:
        InputError: There is no telling what to pass for one of the function's parameters.
    """
    return grade(function, root, strict, seed, trees).mistake


def grade(
    function: Callable[..., Any],
    root: Role,
    strict: bool,
    seed: int,
    trees: int = TREES,
    on_call: Watcher | None = None,
) -> Verdict:
    """A wrong value teaches more than a wrong cut, and distinct leaves more than ties, so those are sought first."""
    learner, rng = Learner(function, root, on_call), Random(seed)
    family = learner.family
    distinct = sorted((family.sample(rng) for _ in range(trees - trees // 4)), key=size)
    tied = sorted((family.sample(rng, ties=True) for _ in range(trees // 4)), key=size)

    def judge(check: Callable[[Learner, Trace], Mistake | None], lists: Any, strict: bool = strict) -> Mistake | None:
        return check(learner, trace(tree_from_lists(lists, root), strict=strict)) if family.holds(lists) else None

    for check, samples in product((_check_value, _check_cuts), (distinct, tied)):
        fails = partial(judge, check)
        failures = (shrunk(lists, fails) for lists in islice(filter(fails, samples), _FAILURES_TO_SHRINK))
        if (smallest := min(failures, key=size, default=None)) is not None:
            mistake = fails(smallest) or Mistake(
                "error", _FICKLE, trace(tree_from_lists(smallest, root), strict=strict)
            )
            is_other = check is _check_cuts and samples is tied and not any(fails(each, not strict) for each in tied)
            return Verdict(mistake, learner.describe(mistake.right.tree), (), is_other)

    caveats = [] if family == ANY else [f"It is written only for trees with {family}, so only those were tried."]
    for power in range(1, 11):
        scaled = (mapped(lists, partial(mul, 10**power)) for lists in distinct[:_SCALED_TREES])
        if any(judge(_check_value, lists) for lists in scaled):
            bound = f"{10 ** (power + 1):,}"
            caveats.append(
                f"It is right for values within about {bound}, but not far beyond: use math.inf for infinity."
            )
            break
    return Verdict(None, learner.describe(tree_from_lists(distinct[-1], root)) if distinct else "", tuple(caveats))


def _check_value(learner: Learner, right: Trace) -> Mistake | None:
    try:
        value, move = learner.answer(right.tree)
    except LearnerError as error:
        return Mistake("error", str(error), right)
    said = f"chooses move {move}, which is worth" if move else "returns"
    message = f"it {said} {number_text(value)}, but the value is {number_text(right.value)}"
    return None if value == right.value else Mistake("value", message, right)


def _check_cuts(learner: Learner, right: Trace) -> Mistake | None:
    if wrong := _check_value(learner, right):
        return wrong
    pruned = learner.pruned(right.tree)
    if pruned in (right.pruned, trace(right.tree, strict=right.strict, fail_hard=True).pruned):
        return None
    faults = []
    if missed := [leaf for leaf in right.pruned if leaf not in pruned]:
        faults.append(f"reads {_leaves(missed)}, which alpha-beta prunes")
    if needless := [leaf for leaf in pruned if leaf not in right.pruned]:
        faults.append(f"skips {_leaves(needless)}, which alpha-beta must read")
    return Mistake("cuts", f"its value is right, but it {', and '.join(faults)}", right)


def _leaves(numbers: list[int]) -> str:
    return ("leaf " if len(numbers) == 1 else "leaves ") + ", ".join(f"#{number}" for number in numbers)
