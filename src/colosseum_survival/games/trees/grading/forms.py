"""Finding the form in which a learner's function is to be judged, and the one check on it: it gave a right value."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from operator import eq
from random import Random
from typing import NamedTuple, TypeAlias

from colosseum_survival.games.trees.grading.calls import Call
from colosseum_survival.games.trees.grading.errors import CannotCallError, LearnerError
from colosseum_survival.games.trees.grading.families import ANY, FOR_NODES, FOR_ROWS, FULL, Family
from colosseum_survival.games.trees.grading.learner import Learner
from colosseum_survival.games.trees.grading.shapes import ROW
from colosseum_survival.games.trees.grading.shrinking import mapped, size
from colosseum_survival.games.trees.parse import tree_from_lists
from colosseum_survival.games.trees.players import OPPONENT
from colosseum_survival.search import Role, Tree
from colosseum_survival.search.tree import number_text

_PROBES, _MOST_STOPS = 12, 12
_ONE_LEVEL = ([12, 47], [53, 26], [31, 64], [78, 45])
Probes: TypeAlias = Callable[[Family, Role], Sequence[Tree]]


class _Trial(NamedTuple):
    """How one call did on the probes of one family, up to its first error."""

    call: Call
    family: Family
    right: float
    """The share of the values."""
    has_run: bool
    is_mirrored: bool
    """Every value would be right with the other player at the root."""
    lines: int
    story: str
    """The first thing that went wrong."""


@cache
def _random_probes(family: Family, root: Role) -> list[Tree]:
    rng = Random(0)
    samples = [*filter(family.holds, _ONE_LEVEL), *sorted((family.sample(rng) for _ in range(_PROBES)), key=size)]
    samples.append(mapped(samples[-1], lambda _: 7))  # which nearly any function that reads a leaf gets right
    return [tree_from_lists(lists, root) for lists in samples]


def find_form(learner: Learner, root: Role, probes: Probes = _random_probes) -> None:
    """Leave the learner with the call that gets the most values right.

    Raises:
        CannotCallError: There is none in which it gets a value right, other than by luck.
    """
    trials, stops = [], 0
    for call in _guesses(learner, root):
        learner.call = call
        trials.append(_best_trial(learner, root, probes))
        if trials[-1].right == 1 or (stops := stops + learner.was_stopped) > _MOST_STOPS:
            break
    if trials[-1].right < 1 and "side" not in learner.signature.kinds and any(trial.is_mirrored for trial in trials):
        raise CannotCallError(f"it answers as if {OPPONENT[root].upper()} were at the root. `root` sets that.")
    for trial in sorted(trials, key=lambda trial: (trial.right, trial.lines), reverse=True):
        learner.call, learner.family = trial.call, trial.family
        is_far_fetched = trial.call.part == "move" or (trial.call.shape is ROW and trial.call.depth == 1)
        if trial.right == 1 or (trial.right and not is_far_fetched and _fits(learner, trial, root, probes)):
            learner.is_trusted = True
            return
    raise CannotCallError(max(trials, key=lambda trial: (trial.call.part != "move", trial.lines)).story)


def _guesses(learner: Learner, root: Role) -> Iterator[Call]:
    for call in learner.signature.calls(learner.shapes(), root):
        learner.last_answer = None
        yield call
        answer: object = learner.last_answer
        yield from (call._replace(part=part) for part in (0, 1) if isinstance(answer, tuple | list))
        yield from [call._replace(part="move")] * (answer is not None and call.sign == 1 and not call.is_relative)


def _fits(learner: Learner, trial: _Trial, root: Role, probes: Probes) -> bool:
    """A function that takes a list for something else, such as (label, value), returns the right leaf now and then.

    So it must read the first leaf, and if it fails on some of the probes, be right on every tree of one level.
    """
    if probes is not _random_probes:
        return trial.has_run or trial.right > 1 / 4
    if trial.has_run:
        return any(learner.reads(tree, [min(tree.leaves)]) for tree in probes(trial.family, root))
    return _trial(learner, trial.family, [tree_from_lists(lists, root) for lists in _ONE_LEVEL]).right == 1


def _best_trial(learner: Learner, root: Role, probes: Probes) -> _Trial:
    """On the widest family of trees that it is written for."""

    def tried(family: Family) -> _Trial:
        return _trial(learner, family, probes(family, root))

    if learner.call.shape is ROW:  # it also runs on a row that is too long for it, and misreads that
        return max(map(tried, FOR_ROWS), key=lambda trial: (trial.right == 1, trial.has_run))
    widest = tried(ANY)
    if widest.right == 1 or learner.was_stopped or probes is not _random_probes:
        return widest
    written, has_limit = learner.signature.written_depth, learner.signature.has_limit(learner.call)
    narrower = [FULL] * has_limit + [Family(depth=written)] * bool(written)
    if found := next((trial for trial in map(tried, narrower) if trial.right == 1), None):
        return found
    for family in () if widest.has_run else (each for each in FOR_NODES if not (has_limit and each.depth)):
        # A depth that is written into the function shows in that it fails on shallower trees, too.
        if (trial := tried(family)).has_run and not (
            family.depth and tried(family._replace(depth=family.depth - 1)).has_run
        ):
            return trial
    return widest


def _trial(learner: Learner, family: Family, trees: Sequence[Tree]) -> _Trial:
    learner.lines_run.clear()
    answers, values, story = [], [], ""
    for tree in trees:
        try:
            answers.append(learner.answer(tree)[0])
        except LearnerError as error:
            story = f"given {tree} as {learner.describe(tree)}, {error}."
            break
        values.append(tree.minimax_values()[0])
        if answers[-1] != values[-1] and not story:
            wrong = f"it returns {number_text(answers[-1])}, and the value is {number_text(values[-1])}"
            story = f"given {tree} as {learner.describe(tree)}, {wrong}."
    right = sum(map(eq, answers, values)) if len(set(answers)) > 1 or not story else 0  # a constant is right by luck
    has_run = len(answers) == len(trees)
    is_mirrored = has_run and answers == [replace(t, root=OPPONENT[t.root]).minimax_values()[0] for t in trees]
    return _Trial(learner.call, family, right / len(trees), has_run, is_mirrored, len(learner.lines_run), story)
