"""Judging a learner's function, once a form is found in which it can be called."""

from collections.abc import Callable
from functools import partial
from itertools import islice, product
from operator import mul
from random import Random
from typing import Any, Literal, NamedTuple

from colosseum_survival.games.trees.grading.depth import try_depth
from colosseum_survival.games.trees.grading.errors import CannotCallError, LearnerError, MisfitError
from colosseum_survival.games.trees.grading.families import ANY
from colosseum_survival.games.trees.grading.forms import find_form
from colosseum_survival.games.trees.grading.learner import Learner, Watcher
from colosseum_survival.games.trees.grading.shrinking import mapped, shrunk, size
from colosseum_survival.games.trees.parse import tree_from_lists
from colosseum_survival.search import Role, Trace, Tree, trace
from colosseum_survival.search.tree import number_text

TREES = 400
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

    def judge(check: Callable[[Learner, Trace], Mistake | None], lists: Any, strict: bool = strict) -> Mistake | None:
        return check(learner, trace(tree_from_lists(lists, root), strict=strict)) if family.holds(lists) else None

    for check, samples in product((check_value, check_cuts), (distinct, tied)):
        fails = partial(judge, check)
        failures = (shrunk(lists, fails) for lists in islice(filter(fails, samples), _FAILURES_TO_SHRINK))
        if (smallest := min(failures, key=size, default=None)) is not None:
            mistake = fails(smallest) or Mistake("error", _FICKLE, trace(tree_from_lists(smallest, root)))
            if check is check_cuts and samples is tied and not any(fails(each, not strict) for each in tied):
                mistake = of_other_strictness(mistake)
            return Verdict(mistake, learner.describe(mistake.right.tree))

    if (depth := try_depth(learner, root)).fault:
        tree, limit, message = depth.fault
        return Verdict(Mistake("depth", message, trace(tree, strict=strict)), learner.describe(tree, limit))
    caveats = [] if family == ANY else [f"It is written only for trees with {family}, so only those were tried."]
    for power in range(1, 11):
        scaled = (mapped(lists, partial(mul, 10**power)) for lists in distinct[:_SCALED_TREES])
        if any(judge(check_value, lists) for lists in scaled):
            bound = f"{10 ** (power + 1):,}"
            caveats.append(
                f"It is right for values within about {bound}, but not far beyond: use math.inf for infinity."
            )
            break
    last = tree_from_lists(distinct[-1] if distinct else family.sample(rng), root)
    return Verdict(None, learner.describe(last), tuple(caveats), untested(learner, last, depth.untested), trees)


def untested(learner: Learner, tree: Tree, *more: str) -> tuple[str, ...]:
    part = "It returns a move, so its value was not tested." if learner.answer(tree)[1] else ""
    part = "What else it returns, such as a move, was not tested." if learner.call.part in (0, 1) else part
    return tuple(filter(None, (*more, part)))


def of_other_strictness(mistake: Mistake) -> Mistake:
    habit = "also when alpha equals beta: leave out" if mistake.right.strict else "only when alpha is above beta: add"
    return mistake._replace(message=f"{mistake.message}. It cuts {habit} --strict if you meant that")


def check_value(learner: Learner, right: Trace) -> Mistake | None:
    try:
        value, move = learner.answer(right.tree)
    except MisfitError as error:
        raise CannotCallError(f"given {right.tree} as {learner.describe(right.tree)}, {error}.") from None
    except LearnerError as error:
        return Mistake("error", str(error), right)
    said = f"chooses move {move}, which is worth" if move else "returns"
    message = f"it {said} {number_text(value)}, but the value is {number_text(right.value)}"
    return None if value == right.value else Mistake("value", message, right)


def check_cuts(learner: Learner, right: Trace) -> Mistake | None:
    if wrong := check_value(learner, right):
        return wrong
    missed, needless = learner.differs(right.tree, right.pruned)
    if not (missed or needless):
        return None
    if not any(learner.differs(right.tree, trace(right.tree, strict=right.strict, fail_hard=True).pruned)):
        return None
    faults = [f"reads {_leaves(missed)}, which alpha-beta prunes"] * bool(missed)
    faults += [f"skips {_leaves(needless)}, which alpha-beta must read"] * bool(needless)
    return Mistake("cuts", f"its value is right, but it {', and '.join(faults)}", right)


def _leaves(numbers: list[int]) -> str:
    return ("leaf " if len(numbers) == 1 else "leaves ") + ", ".join(f"#{number}" for number in numbers)
