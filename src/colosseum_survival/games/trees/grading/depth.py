"""Testing a depth limit. Functions differ in where they start to count, so it is the step that is held to."""

from contextlib import suppress
from functools import cache
from random import Random
from typing import NamedTuple

from colosseum_survival.games.trees.generate import random_tree
from colosseum_survival.games.trees.grading.errors import LearnerError
from colosseum_survival.games.trees.grading.learner import Learner
from colosseum_survival.games.trees.grading.shapes import ROW
from colosseum_survival.games.trees.parse import tree_from_lists
from colosseum_survival.search import Role, Tree
from colosseum_survival.search.tree import number_text
from colosseum_survival.text import counted

_DEEPEST, _LIMITS = 7, 3
_ESTIMATED_DEPTHS = (2, 2, 2, 2, 3, 3, 3, 3, 4, 4)


class DepthTest(NamedTuple):
    untested: str = ""
    fault: tuple[Tree, int, str] | None = None
    """A tree, the limit, and what it does wrong there."""


def try_depth(learner: Learner, root: Role, may_look_ahead: bool) -> DepthTest:
    """A function that `may_look_ahead` to order its moves is not blamed for reading leaves below its limit."""
    if not learner.signature.has_limit(learner.call) or learner.call.shape is ROW or learner.family.depth:
        return DepthTest("It was given no depth limit short of the leaves, so none was tested.")

    @cache
    def reach(limit: int) -> int:
        """The depth of the deepest tree whose leaves it reads."""
        trees = (random_tree(2, depth, 0, root) for depth in range(_DEEPEST, 0, -1))
        return next((tree.depth for tree in trees if learner.reads(tree, [*tree.leaves], limit)), 0)

    base = next((limit for limit in (0, 1) if reach(limit) <= learner.call.shape.plies * limit + 1), None)
    if base is None:
        return DepthTest("Its depth limit was not tested: it has none, or its estimate reads the leaves.")
    limits = range(base + 1, base + _LIMITS + 1)
    for step in (learner.call.shape.plies, 2):  # some count a move of each player as one
        if all(reach(limit) == min(_DEEPEST, reach(base) + step * (limit - base)) for limit in limits):
            in_rounds = "Its depth counts a move of each player as one. " * (step > learner.call.shape.plies)
            found = _try_estimates(learner, root) if base == 0 else DepthTest()
            return found._replace(untested=(in_rounds + found.untested).strip())
    limit, due = next(
        (limit, due)
        for limit in limits
        if reach(limit) != (due := reach(base) + learner.call.shape.plies * (limit - base))
    )
    if reach(limit) > due and may_look_ahead:
        return DepthTest("Its depth limit was not tested: it reads leaves below it, perhaps to order its moves.")
    if reach(limit) > due:
        tree, fault = random_tree(2, due + 1, 0, root), f"it reads leaves {due + 1} levels down"
    else:
        tree, fault = random_tree(2, due, 0, root), f"it does not read the leaves {counted(due, 'level')} down"
    advice = "Each call must bring the depth one step nearer to the limit"
    return DepthTest(fault=(tree, limit, f"{fault}, though a limit of {limit} ends at level {due}. {advice}"))


def _try_estimates(learner: Learner, root: Role) -> DepthTest:
    """Where every estimate is the true value, so is the answer at any limit, if it takes its estimates from us."""
    rng, untested = (
        Random(0),
        DepthTest("It stops at its depth limit. The estimates that it makes there were not tested."),
    )
    trees = [tree_from_lists(learner.family.sample(rng, depth=d), root) for d in _ESTIMATED_DEPTHS]
    with suppress(LearnerError):
        if any(learner.answer(tree, 0)[0] != tree.minimax_values()[0] for tree in trees):
            return untested
        for limit, tree in ((limit, tree) for limit in (1, 2) for tree in trees):
            if (answer := learner.answer(tree, limit)[0]) != (value := tree.minimax_values()[0]):
                said = f"it returns {number_text(answer)}, but the value is {number_text(value)}"
                return DepthTest(fault=(tree, limit, f"{said}, and each node's estimate is its true value for MAX"))
        return DepthTest()
    return untested
