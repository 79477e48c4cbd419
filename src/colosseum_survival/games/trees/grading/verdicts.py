"""Judging a learner's function, once a form is found in which it can be called."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from operator import mul
from random import Random
from typing import Any, Literal, NamedTuple, TypeAlias

from colosseum_survival.games.trees.generate import mirrored
from colosseum_survival.games.trees.grading.depth import try_depth
from colosseum_survival.games.trees.grading.errors import CUTS_NOT_JUDGED, CannotCallError, LearnerError, MisfitError
from colosseum_survival.games.trees.grading.families import ANY
from colosseum_survival.games.trees.grading.forms import find_form
from colosseum_survival.games.trees.grading.learner import Learner, Watcher
from colosseum_survival.games.trees.grading.shrinking import mapped, shrunk, size
from colosseum_survival.games.trees.parse import tree_from_lists
from colosseum_survival.search import Role, Trace, Tree, trace
from colosseum_survival.search.tree import number_text

TREES = 400
_OWN_ORDER = f"{CUTS_NOT_JUDGED}: it seems to order its moves. Take the ordering out to have them tested."
_FAILURES_TO_SHRINK = 6
_SCALED_TREES = 40
_FICKLE = "it is right at one call and wrong at another, so it keeps something between calls, or is random"


class Mistake(NamedTuple):
    kind: Literal["error", "value", "cuts", "depth"]
    message: str
    right: Trace
    """Of the tree on which it went wrong."""


class Verdict(NamedTuple):
    mistake: Mistake | None
    call: str = ""
    """The form in which the function got its trees, and its other arguments."""
    caveats: tuple[str, ...] = ()
    """Sentences on the trees that it is not written for."""
    untested: tuple[str, ...] = ()
    trees: int = 0
    """How many it passed."""

    @property
    def is_value_only(self) -> bool:
        return any(gap.startswith(CUTS_NOT_JUDGED) for gap in self.untested)


Check: TypeAlias = Callable[[Tree], Mistake | None]


def grade(
    function: Callable[..., Any],
    root: Role,
    strict: bool,
    seed: int,
    trees: int = TREES,
    on_call: Watcher | None = None,
) -> Verdict:
    """A wrong value teaches more than a wrong cut, and distinct leaves more than ties, so those are sought first."""
    learner, rng = Learner(function, on_call), Random(seed)
    find_form(learner, root)
    family = learner.family
    distinct = sorted((family.sample(rng) for _ in range(trees - trees // 4)), key=size)
    tied = sorted((family.sample(rng, ties=True) for _ in range(trees // 4)), key=size)

    def smallest_failure(check: Check) -> Mistake | None:
        def fails(lists: Any) -> Mistake | None:
            return check(tree_from_lists(lists, root)) if family.holds(lists) else None

        for samples in (distinct, tied):
            if failures := [shrunk(lists, fails) for lists in islice(filter(fails, samples), _FAILURES_TO_SHRINK)]:
                smallest = min(failures, key=size)
                return fails(smallest) or Mistake("error", _FICKLE, trace(tree_from_lists(smallest, root)))
        return None

    mistake, gap = judge(learner, root, strict, smallest_failure)
    if mistake:
        return Verdict(mistake, learner.describe(mistake.right.tree))
    if (depth := try_depth(learner, root, may_look_ahead=bool(gap))).fault:
        tree, limit, message = depth.fault
        return Verdict(Mistake("depth", message, trace(tree, strict=strict)), learner.describe(tree, limit))
    caveats = [] if family == ANY else [f"It is written only for trees with {family}, so only those were tried."]
    for power in range(1, 11):
        scaled = (mapped(lists, partial(mul, 10**power)) for lists in distinct[:_SCALED_TREES])
        if any(check_value(learner, strict, tree_from_lists(lists, root)) for lists in scaled):
            bound = f"{10 ** (power + 1):,}"
            caveats.append(
                f"It is right for values within about {bound}, but not far beyond: use math.inf for infinity."
            )
            break
    last = tree_from_lists(distinct[-1] if distinct else family.sample(rng), root)
    return Verdict(None, learner.describe(last), tuple(caveats), untested(learner, last, gap, depth.untested), trees)


def judge(
    learner: Learner, root: Role, strict: bool, seek: Callable[[Check], Mistake | None]
) -> tuple[Mistake | None, str]:
    """A mistake that `seek` finds in its values or else in its cuts, or why the cuts can't be judged."""
    if mistake := seek(partial(check_value, learner, strict)):
        return mistake, ""
    if (direction := learner.direction(root)) is None:
        return None, _OWN_ORDER
    if (mistake := seek(partial(_check_cuts, learner, direction, strict))) is None or mistake.kind != "cuts":
        return mistake, ""
    if not seek(partial(_check_cuts, learner, direction, not strict)):
        habit = "also when alpha equals beta: leave out" if strict else "only when alpha is above beta: add"
        return mistake._replace(message=f"{mistake.message}. It cuts {habit} --strict if you meant that"), ""
    return (None, _OWN_ORDER) if learner.signature.sorts else (mistake, "")


def untested(learner: Learner, tree: Tree, *more: str) -> tuple[str, ...]:
    part = "It returns a move, so its value was not tested." if learner.answer(tree)[1] else ""
    part = "What else it returns, such as a move, was not tested." if learner.call.part in (0, 1) else part
    return tuple(filter(None, (*more, part)))


def check_value(learner: Learner, strict: bool, tree: Tree) -> Mistake | None:
    right = trace(tree, strict=strict)
    try:
        value, move = learner.answer(tree)
    except MisfitError as error:
        raise CannotCallError(f"given {tree} as {learner.describe(tree)}, {error}.") from None
    except LearnerError as error:
        return Mistake("error", str(error), right)
    said = f"chooses move {move}, which is worth" if move else "returns"
    message = f"it {said} {number_text(value)}, but the value is {number_text(right.value)}"
    return None if value == right.value else Mistake("value", message, right)


def _check_cuts(learner: Learner, direction: str, strict: bool, tree: Tree) -> Mistake | None:
    """To search a tree from the right is to search its mirror image from the left."""
    if wrong := check_value(learner, strict, tree):
        return wrong
    searched, last = tree if direction == "left" else mirrored(tree), len(tree.leaves) - 1
    for fail_hard in (True, False):
        pruned = trace(searched, strict=strict, fail_hard=fail_hard).pruned
        missed, needless = learner.differs(tree, pruned if searched is tree else sorted(last - n for n in pruned))
        if not (missed or needless):
            return None
    side = " when it searches from the right" * (searched is not tree)
    faults = [f"reads {_leaves(missed)}, which alpha-beta prunes{side}"] * bool(missed)
    faults += [f"skips {_leaves(needless)}, which alpha-beta must read{side}"] * bool(needless)
    return Mistake("cuts", f"its value is right, but it {', and '.join(faults)}", trace(tree, strict=strict))


def _leaves(numbers: list[int]) -> str:
    return ("leaf " if len(numbers) == 1 else "leaves ") + ", ".join(f"#{number}" for number in numbers)
