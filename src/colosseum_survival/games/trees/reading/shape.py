"""The shape of a flat row of leaves, from the branching factor that was given or that the titles state."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import prod

from colosseum_survival.games.trees.draft import Draft, check_size, grouped
from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Tree

_FACTOR = re.compile(r"(?i)(?<!-)\b(?:(binary|ternary)|branching(?: factor)?(?: of| is)?\W{0,3}(\d{1,4})\b(?![,x]\d))")
_DEPTH = re.compile(r"(?i)\b(?:depth|height)(?: limit)?(?: of| is)?\W{0,3}([1-9]\d?)\b(?! ?[:=]| is| are| nodes)")
_LEVEL = re.compile(r"(?i)\b(?:level|depth|ply|layer) (\d+)(?: is)?\W{1,4}m(?:ax|in)")
_OF_LEAVES = re.compile(r"(?i)\b(?:leaves|leaf|terminal|utilities|scores|values)")
_FEWEST_TO_DOUBT = 8


def shaped(draft: Draft, factors: Sequence[int] | None, is_row: bool, titles: str) -> Draft:
    """Leaves in one bracket are the root's children, unless a branching factor says otherwise."""
    if any(child.children for child in draft.children):
        if factors is not None and len(draft.children) != factors[0]:
            raise TreeError("a branching factor is for a flat row of leaves, and this tree has another shape already")
        return draft
    count = len(draft.children)
    if factors is None and (stated := _FACTOR.search(titles)):
        factors = [_factor(stated)]
    is_in_doubt = count >= _FEWEST_TO_DOUBT and not draft.name and _OF_LEAVES.search(titles)
    if not count or (factors is None and not is_row and not is_in_doubt):
        return draft
    levels = _levels_for(count, factors)
    if factors is None and len(levels) > 1 and (draft.id or not is_row):
        raise TreeError(
            f"these {count:,} leaves may be the root's children, or the bottom of a deeper tree: "
            f"give `branching`, as {count} for the first or {levels[0]} for the second"
        )
    return replace(draft, children=grouped(draft.children, levels).children)


def _levels_for(leaves: int, factors: Sequence[int] | None) -> Sequence[int]:
    """The branching factor of each level above a flat row of leaves."""
    if factors is None:
        factors = [_only_factor(leaves)]
    if list(factors) == [1]:
        raise TreeError("the branching factor of a row of leaves must be 2 or more")
    levels = list(factors)
    check_size(depth=len(levels))
    while len(factors) == 1 and prod(levels) < leaves:
        levels += factors
    if prod(levels) != leaves:
        shape = ",".join(map(str, factors))
        needs = f"{prod(levels[1:]):,} or {prod(levels):,}" if len(levels) > len(factors) else f"{prod(levels):,}"
        raise TreeError(f"{leaves:,} leaves do not fill a tree with branching factor {shape}, which has {needs}")
    return levels


def _only_factor(leaves: int) -> int:
    fits = [
        root for depth in range(leaves.bit_length(), 1, -1) if (root := round(leaves ** (1 / depth))) ** depth == leaves
    ]
    if len(fits) > 1:
        choices = " or ".join(map(str, fits))
        raise TreeError(f"{leaves:,} flat leaves fit more than one branching factor ({choices}): give `branching`")
    if not fits and (divisor := next((d for d in range(2, leaves) if leaves % d == 0), None)):
        choices = f"{leaves // divisor},{divisor} for two levels or {leaves} for one"
        raise TreeError(f"{leaves:,} flat leaves fit no single branching factor: give `branching`, such as {choices}")
    return fits[0] if fits else leaves


def check_shape(tree: Tree, titles: str) -> None:
    """Some count a tree's depth in levels of nodes, which is one more."""
    if (said := _FACTOR.search(titles)) and (most := max(len(n.children) for n in tree.nodes)) > _factor(said):
        raise TreeError(f"the text says {quoted(said[0])}, but a node has {most} children: write the tree in brackets")
    if said := re.search(r"(?i)right[ -]to[ -]left", titles):
        raise TreeError(f"the text says {quoted(said[0])}, but the search goes from the left: write the tree mirrored")
    if (levels := len(set(_LEVEL.findall(titles)))) > tree.depth:
        raise TreeError(f"the text names the players of {levels} levels, and the tree has {tree.depth}: use brackets")
    if (said := _DEPTH.search(titles)) and int(said[1]) - tree.depth not in (0, 1):
        raise TreeError(
            f"the text says {quoted(said[0])}, but the tree has depth {tree.depth}: "
            "give `branching` for a flat row, or take those words out"
        )


def _factor(said: re.Match[str]) -> int:
    return int(said[2]) if said[2] else 2 if said[1].lower() == "binary" else 3
