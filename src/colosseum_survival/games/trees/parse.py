"""From any of the ways that people write a tree down to a `Tree`. Nothing is ever evaluated as code."""

from numbers import Real
from typing import Any, NamedTuple

from colosseum_survival.games.trees.branching import Branching, factors_of
from colosseum_survival.games.trees.draft import Draft, all_drafts, assemble, check_size, implied_root
from colosseum_survival.games.trees.errors import ChanceError, TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.players import ROLES, role_of
from colosseum_survival.games.trees.reading.chance import refuse_chance_in, refuse_chance_nodes
from colosseum_survival.games.trees.reading.check import check
from colosseum_survival.games.trees.reading.first_player import first_player
from colosseum_survival.games.trees.reading.notations import read_any
from colosseum_survival.games.trees.reading.outline import BARE_NAME
from colosseum_survival.games.trees.reading.shape import check_shape, shaped
from colosseum_survival.games.trees.reading.tidy import Sheet
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Role, Tree
from colosseum_survival.text import counted

MAX_CHARACTERS = 10_000_000
BY_DEFAULT = "since the text does not say who does"
_MOST_SHOWN = 4


class Reading(NamedTuple):
    """A tree, and how its text was understood."""

    tree: Tree
    why_first: str
    """Why the player at the root is there, in words that follow "MAX moves first"."""
    set_aside: tuple[str, ...] = ()
    """All of the text that is not in the tree."""

    def __str__(self) -> str:
        tree, distinct = self.tree, list(dict.fromkeys(self.set_aside))
        leaves = f"{len(tree.leaves):,} {'leaf' if len(tree.leaves) == 1 else 'leaves'}"
        shown = ", ".join(quoted(text, 60) for text in distinct[:_MOST_SHOWN])
        more = f" and {len(distinct) - _MOST_SHOWN:,} more" * (len(distinct) > _MOST_SHOWN)
        return (
            f"A tree of {leaves}, {counted(tree.depth, 'level')} deep. "
            f"{tree.root.upper()} moves first, {self.why_first}.{f' Set aside: {shown}{more}.' * bool(distinct)}"
        )

    def to_json(self) -> dict[str, Any]:
        size = {"leaves": len(self.tree.leaves), "depth": self.tree.depth}
        return size | {"why_first": self.why_first, "set_aside": self.set_aside}


def parse_tree(text: str, root: Role | None = None, branching: Branching | None = None) -> Tree:
    """Read brackets, dictionaries, an edge list, an outline, a row, Graphviz, `forest` or a test of Berkeley's.

    Args:
        text: The tree, as it was typed, pasted or saved.
        root: Who moves first. By default the text says, or else MAX does.
        branching: Groups a flat row of leaves: one factor for every level, or one for each from the root down.

    Returns:
        The tree, with the names that the text gave its nodes.

    Raises:
        TreeError: The text is not a tree, could mean two trees, has chance nodes, or is past a limit.
    """
    return read_tree(text, root, branching).tree


def read_tree(text: str, root: Role | None = None, branching: Branching | None = None) -> Reading:
    """`parse_tree`, with why that player moves first, and what was set aside."""
    if len(text) > MAX_CHARACTERS:
        raise TreeError(f"the input is too long: the limit is {MAX_CHARACTERS:,} characters")
    check_size(nodes=sum(map(text.count, ",\n")) // 16)  # no notation spends more of these on a node
    try:
        return _read(Sheet(text), _checked(root), None if branching is None else factors_of(branching))
    except TreeError as error:
        if not isinstance(error, ChanceError):
            refuse_chance_in([text])  # which may be why it could not be read
        raise


def _read(sheet: Sheet, root: Role | None, factors: list[int] | None) -> Reading:
    draft, is_row = read_any(sheet, is_wrapped=factors is not None)
    around, within = sheet.around_and_within()
    refuse_chance_in(around + within)
    if around and not draft.children:
        raise TreeError("found no tree in this text: write it like [[3, 12], [2, 4]], or as `A: B C` and `B = 3`")
    drafts = all_drafts(draft := shaped(draft, factors, is_row, "\n".join(around)))
    sentences = [*around, *draft.unused]
    if role_of(draft.name) and draft.name.count(" ") > 1 and not BARE_NAME.fullmatch(draft.name):
        sentences.append(draft.name)  # a title that stands where an outline's root does
        draft.role, draft.name, draft.id = None, "", draft.name
    said = None if root else first_player(sentences, within, draft.name, draft.role)
    tree = assemble(draft, root or (said[0] if said else None))
    refuse_chance_nodes(tree, sheet.text)
    check(sheet, drafts, tree, is_wrapped=factors is not None)
    if factors is None:
        check_shape(tree, "\n".join(around))

    why = "as the tree's labels say" if draft.role or implied_root(draft) else BY_DEFAULT
    why = "as you asked" if root else f"as {quoted(said[1], 60)} says" if said else why
    texts = [aside.text for aside in sorted(sheet.asides)] + [text for each in drafts for text in each.unused]
    return Reading(tree, why, tuple(text for text in texts if any(map(str.isalnum, text))))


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
