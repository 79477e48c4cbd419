"""Trees from a seed, and the same tree with its moves in another order."""

from collections.abc import Callable, Iterable
from math import prod
from random import Random
from typing import Literal, TypeAlias

from colosseum_survival.errors import whole_number
from colosseum_survival.games.trees.branching import Branching, factors_of
from colosseum_survival.games.trees.draft import Draft, assemble, check_size, grouped
from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.search import Role, Tree, trace

Order: TypeAlias = Literal["given", "best", "worst"]
MOST_EXERCISES, MOST_EXERCISE_LEAVES, _TRIES = 100, 256, 50


def random_tree(branching: Branching = 3, depth: int = 3, seed: int | None = None, root: Role = "max") -> Tree:
    """A full tree whose leaves are different whole numbers.

    Args:
        branching: The moves at each node, or a factor for each level, which then sets the depth.
        depth: The levels below the root.
        seed: The same seed gives the same tree. None gives a new one each time.
        root: Who moves first.

    Returns:
        The tree.

    Raises:
        TreeError: The shape makes no sense, or is past a limit.
    """
    levels = _levels(branching, depth)
    return assemble(grouped([Draft(value=value) for value in _values(prod(levels), seed)], levels), root)


def uncuttable_tree(branching: Branching = 3, depth: int = 3, seed: int | None = None, root: Role = "max") -> Tree:
    """A full tree in which alpha-beta reads every leaf.

    Putting each worst move first is not enough, since a bound from higher up can still cut. Here every leaf
    below a move is better for the mover than every leaf below the moves before it.

    The arguments, the result and the errors are those of `random_tree`.
    """
    levels = _levels(branching, depth)
    ascending = [Draft(value=value) for value in sorted(_values(prod(levels), seed))]
    return reorder(assemble(grouped(ascending, levels), root), "worst", keep_names=False)


def exercises(count: int, branching: Branching = 3, depth: int = 3, seed: int = 0, root: Role = "max") -> list[Tree]:
    """Different trees for a worksheet. Each has a cut, if its shape allows one.

    Args:
        count: How many. A longer list from the same seed begins with the shorter one.
        branching: As for `random_tree`, and so are `depth`, `seed` and `root`.

    Returns:
        The trees.

    Raises:
        InputError: The count is not from 1 to 100, or the shape makes no sense or has over 256 leaves.
    """
    if (leaves := prod(_levels(branching, depth))) > MOST_EXERCISE_LEAVES:
        raise TreeError(f"an exercise can have {MOST_EXERCISE_LEAVES} leaves, and this shape has {leaves:,}")
    rng, trees = Random(seed), list[Tree]()
    for _ in range(whole_number("count", count, high=MOST_EXERCISES)):
        for _ in range(_TRIES):
            tree = random_tree(branching, depth, rng.getrandbits(32), root)
            if tree not in trees and trace(tree).pruned:
                break
        trees.append(tree)
    return trees


def reorder(tree: Tree, order: Order, *, keep_names: bool = True) -> Tree:
    """At every node, put the mover's best or worst move first, and so on. Equal moves keep their order.

    Args:
        tree: The tree, which stays as it is.
        order: "best", "worst", or "given" for no change.
        keep_names: If false, the inner nodes are lettered afresh.

    Returns:
        A tree with the same value.

    Raises:
        TreeError: The order is none of those three.
    """
    if order not in ("given", "best", "worst"):
        raise TreeError(f"`order` must be given, best or worst, not {order!r}")
    if order == "given":
        return tree
    values = tree.minimax_values()

    def arranged(node: int) -> list[int]:
        is_descending = (tree.role(node) == "max") == (order == "best")
        return sorted(tree.nodes[node].children, key=values.__getitem__, reverse=is_descending)

    return _rearranged(tree, arranged, keep_names)


def mirrored(tree: Tree) -> Tree:
    return _rearranged(tree, lambda node: reversed(tree.nodes[node].children), keep_names=False)


def _rearranged(tree: Tree, children_of: Callable[[int], Iterable[int]], keep_names: bool) -> Tree:
    def draft(index: int) -> Draft:
        node, name = tree.nodes[index], tree.names[index] if keep_names else ""
        return Draft([draft(child) for child in children_of(index)], node.value, name, None, node.move)

    return assemble(draft(0), tree.root)


def _levels(branching: Branching, depth: int) -> list[int]:
    factors = factors_of(branching)
    if depth < 0:
        raise TreeError("`depth` must be 0 or more")
    check_size(depth=max(depth, len(factors)))
    levels = factors * depth if len(factors) == 1 else factors
    check_size(nodes=sum(prod(levels[:level]) for level in range(len(levels) + 1)))
    return levels


def _values(count: int, seed: int | None) -> list[int]:
    return Random(seed).sample(range(max(20, 2 * count)), count)
