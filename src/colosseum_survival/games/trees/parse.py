"""From any of the ways that people write a tree down to a `Tree`. Nothing is ever evaluated as code."""

import re
from collections.abc import Sequence
from numbers import Real
from typing import Any

from colosseum_survival.games.trees.brackets import open_brackets, read_brackets
from colosseum_survival.games.trees.branching import Branching, factors_of, levels_for
from colosseum_survival.games.trees.draft import ROLES, Draft, TreeError, assemble, check_size, grouped
from colosseum_survival.games.trees.edge_lists import ARROW, ROLE_TAG, read_edge_list
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.outline import indent_of, read_outline, without_margin
from colosseum_survival.games.trees.tidy import tidy
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Role, Tree

MAX_CHARACTERS = 10_000_000
# `tree =`, `Leaves:`, `int values[8] =`
_ASSIGNMENT = re.compile(r"\s*[^\W\d](?:[\w .*<>\[\]]{0,60}(?:: ?\w+[\w\[\]| ]{0,60}\])? *=(?!>)|[\w ]{0,60}:)")
_BRACKET_FIRST = re.compile(r"\s*(?:[\w.]+ ?)?[\[({]")


def parse_tree(text: str, root: Role | None = None, branching: Branching | None = None) -> Tree:
    """Read brackets, an edge list, an outline, or a flat row of leaves.

    Args:
        text: The tree, as it was typed, pasted or saved.
        root: Who moves first. It is MAX unless this or the text says otherwise.
        branching: Groups a flat row of leaves: one factor for every level, or one for each from the root down.

    Returns:
        The tree, with the names that the text gave its nodes.

    Raises:
        TreeError: The text is not a tree, could mean two trees, or is past a limit.
    """
    if len(text) > MAX_CHARACTERS:
        raise TreeError(f"the input is too long: the limit is {MAX_CHARACTERS:,} characters")
    check_size(nodes=sum(map(text.count, ",\n")) // 16)  # no notation spends more of these on a node
    lines, titled_root, had_prose = tidy(text)
    if not any(lines):
        raise TreeError("the input is empty: give a tree, such as [[3, 12, 8], [2, 4, 6], [14, 5, 2]]")
    draft, is_bare_row = _read(lines)
    if had_prose and not draft.children:
        raise TreeError("found no tree in this text: write it like [[3, 12], [2, 4]], or as `A: B C` and `B = 3`")
    if branching is not None or is_bare_row:
        draft = _regrouped(draft, None if branching is None else factors_of(branching))
    return assemble(draft, _checked(root) or (None if draft.role else titled_root))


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


def _read(lines: list[str]) -> tuple[Draft, bool]:
    """Tell the notation, and read it. The flag is for a row of leaves with no brackets, whose shape is unknown."""
    filled = [line for line in lines if line]
    text = _without_wrapping("\n".join(lines))
    if _is_bracketed(text, filled):
        return read_brackets(text), False
    check_size(nodes=max(len(filled), *map(text.count, ";=>")) // 2)  # an edge and a value for each node, at most
    is_indented = len(set(map(indent_of, filled))) > 1
    if not is_indented or _is_padded_row(text):
        words = re.findall(r"""[^\s,;|"']+""", text)
        if sum(word[0] in "+-.0123456789∞" for word in words[:100]) * 2 > len(words[:100]) and not _has_edges(text):
            if re.search(r"(?:^|[,;]) *+[,;] *+[^\s,;]", text, re.MULTILINE):
                raise TreeError("a value is missing from the row of leaves: one of its cells is empty")
            return _row(words), True
    first = ROLE_TAG.sub("", without_margin(filled[0]))
    if _names_children(first) or (not is_indented and re.search("[:=]", first) and filled[0].lstrip()[0] not in "-*•"):
        return read_edge_list([without_margin(line) for line in filled]), False
    if not is_indented and filled[0].strip() == first.strip():
        return _row(re.findall(r"[^\s,;]+", text)), True
    return read_outline(filled), False


def _without_wrapping(text: str) -> str:
    """Blank out an assignment before the tree, or quotes around it, and keep the columns."""
    if assignment := _ASSIGNMENT.match(text):
        text = re.sub(r"\S", " ", assignment[0]) + text[assignment.end() :]
    bare = text.strip()
    if len(bare) > 2 and bare[0] in "\"'`$" and bare[-1] == bare[0] and bare.count(bare[0]) == 2:
        return text.replace(bare[0], " ")
    return text


def _is_bracketed(text: str, filled: list[str]) -> bool:
    """Edge lists (`A: [B, C]`) and outlines (`A (max)`) have brackets too, but there they close on their line."""
    first, _, rest = text.strip().partition("\n")
    if not _BRACKET_FIRST.match(first):
        return not rest and not re.search("[=>→]", text) and bool(re.search(r"[\])}]", text))
    is_alone = not rest and not ROLE_TAG.search(first) and not re.search(r"[\])]\s*;\s*\w", first)
    return open_brackets(first) > 0 or is_alone or filled[0].lstrip()[0] in "[({"


def _is_padded_row(text: str) -> bool:
    """Numbers alone, however they are indented. An outline has at least a name for its root."""
    return not re.search(r"[^\W\deE]|^ *[-*•]\s", re.sub("(?i)inf(?:inity)?", "", text), re.MULTILINE)


def _has_edges(text: str) -> bool:
    return bool(re.search(r"[:=>→]|^ *[-*•]\s", text, re.MULTILINE))


def _names_children(line: str) -> bool:
    """`A -> B` or `A: B C`, where an outline would have only values after the name."""
    _, *rest = re.split("[:=]", ARROW.sub(":", line), maxsplit=1)
    return bool(rest) and any(read_number(word) is None for word in re.findall(r"[^\s,;()\[\]]+", rest[0]))


def _row(words: list[str]) -> Draft:
    check_size(nodes=len(words))
    leaves = [Draft(value=read_number(word)) for word in words]
    for word, leaf in zip(words, leaves, strict=True):
        if leaf.value is None:
            raise TreeError(f"{quoted(word)} is not a number. Write a tree like [[3, 12], [2, 4]]")
    if not leaves:
        raise TreeError("the input holds no tree")
    return Draft(leaves) if len(leaves) > 1 else leaves[0]


def _regrouped(draft: Draft, factors: Sequence[int] | None) -> Draft:
    if any(child.children for child in draft.children):
        if factors is not None and len(draft.children) != factors[0]:
            raise TreeError("a branching factor is for a flat row of leaves, and this tree has another shape already")
        return draft
    if not draft.children:
        return draft
    levels = levels_for(len(draft.children), factors)
    return Draft(grouped(draft.children, levels).children, None, draft.name, draft.role)
