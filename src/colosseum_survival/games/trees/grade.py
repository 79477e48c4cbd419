"""Trying a learner's alpha-beta on many trees, and showing a failure on one that is easy to follow by hand."""

from collections.abc import Callable
from typing import Any

from colosseum_survival.games.trees.grading.verdicts import TREES, Mistake, grade
from colosseum_survival.search import Role


def find_mistake(
    function: Callable[..., Any], *, root: Role = "max", strict: bool = False, seed: int = 0, trees: int = TREES
) -> Mistake | None:
    """Test an alpha-beta. It may be fail-soft, fail-hard or negamax, and may search from either side.

    If it orders its moves, its cuts are not judged.
    A loop without end in the function's own file is stopped, but not one that sleeps or waits.

    Args:
        function: It takes a tree as lists, nodes, dictionaries, a flat row or a game, as its parameters' names say.
        root: Who moves first.
        strict: Expect cuts only when alpha is above beta.
        seed: Picks the trees.
        trees: How many to try.

    Returns:
        The smallest tree found on which the value is wrong, or else the cuts or the depth are. None if all is right.

    Raises:
        InputError: It gives no right value in any form in which it can be called, so it is not judged.
    """
    return grade(function, root, strict, seed, trees).mistake
