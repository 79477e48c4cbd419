"""From any of the ways that people write a tree down to a `Tree`. Nothing is ever evaluated as code."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

from colosseum_survival.games.trees.branching import Branching, factors_of, levels_for
from colosseum_survival.games.trees.draft import Draft, assemble, check_size, grouped
from colosseum_survival.games.trees.errors import ChanceError, TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.players import ROLES, root_in
from colosseum_survival.games.trees.reading.chance import refuse_chance_in, refuse_chance_nodes
from colosseum_survival.games.trees.reading.notations import read_any
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Role, Tree

MAX_CHARACTERS = 10_000_000


def parse_tree(
    text: str, root: Role | None = None, branching: Branching | None = None, *, default_root: Role = "max"
) -> Tree:
    """Read brackets, dictionaries, an edge list, an outline, a row, Graphviz or `forest`.

    Args:
        text: The tree, as it was typed, pasted or saved.
        root: Who moves first. By default the text says.
        branching: Groups a flat row of leaves: one factor for every level, or one for each from the root down.
        default_root: Who moves first if neither `root` nor the text says.

    Returns:
        The tree, with the names that the text gave its nodes.

    Raises:
        TreeError: The text is not a tree, could mean two trees, has chance nodes, or is past a limit.
    """
    if len(text) > MAX_CHARACTERS:
        raise TreeError(f"the input is too long: the limit is {MAX_CHARACTERS:,} characters")
    check_size(nodes=sum(map(text.count, ",\n")) // 16)  # no notation spends more of these on a node
    try:
        found = read_any(text)
    except TreeError as error:
        if not isinstance(error, ChanceError):
            refuse_chance_in([text])  # which may be why it could not be read
        raise
    refuse_chance_in(found.around + found.within)
    draft = found.draft
    if branching is not None or found.is_bare_row:
        draft = _regrouped(draft, None if branching is None else factors_of(branching))
    said = None if root else root_in(found.around, found.within, draft.name, draft.role)
    tree = assemble(draft, _checked(root) or said, default_root)
    refuse_chance_nodes(tree, text)
    return tree


def tree_from_lists(lists: Any, root: Role = "max") -> Tree:
    """A tree from nested lists or tuples of numbers.

    Args:
        lists: A number for a leaf, or a list of children. The infinities may be the strings "inf" and "-inf".
        root: Who moves first.

    Returns:
        The tree.

    Raises:
        TreeError: A list is empty, a leaf is not a number, or the tree is past a limit.
    """
    count = 0

    def draft(item: Any, depth: int) -> Draft:
        nonlocal count
        check_size(count := count + 1, depth)
        if isinstance(item, list | tuple):
            if not item:
                raise TreeError("an inner node is empty: give it at least one child")
            return Draft([draft(child, depth + 1) for child in item])
        if (value := read_number(str(item)) if isinstance(item, str | Real) else None) is None:
            raise TreeError(f"the leaf {quoted(str(item))} is not a number")
        return Draft(value=value)

    return assemble(draft(lists, 0), _checked(root))


def _checked(root: str | None) -> Role | None:
    if root is not None and root.lower() not in ROLES:
        raise TreeError(f"`root` must be max or min, not {quoted(root)}")
    return None if root is None else ROLES[root.lower()]


def _regrouped(draft: Draft, factors: Sequence[int] | None) -> Draft:
    if any(child.children for child in draft.children):
        if factors is not None and len(draft.children) != factors[0]:
            raise TreeError("a branching factor is for a flat row of leaves, and this tree has another shape already")
        return draft
    if not draft.children:
        return draft
    levels = levels_for(len(draft.children), factors)
    return Draft(grouped(draft.children, levels).children, None, draft.name, draft.role)
