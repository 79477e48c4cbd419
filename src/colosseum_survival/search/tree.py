"""A game tree that is written out in full, so that it can be traced and drawn."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import count, product
from math import inf
from string import ascii_uppercase
from typing import Any, Literal, NamedTuple, TypeAlias

Role: TypeAlias = Literal["max", "min"]
_LONGEST_DECIMAL = 12
_LARGEST_DENOMINATOR = 10_000


class Node(NamedTuple):
    parent: int | None
    depth: int
    children: tuple[int, ...]
    value: float
    """A leaf's value. It means nothing on an inner node."""
    name: str = ""
    """The name that it was given, if any. See `Tree.names`."""
    move: str = ""
    """The move that leads here, in a real game's tree."""


@dataclass(frozen=True, repr=False)
class Tree:
    """Nodes are numbered depth first, left to right, from the root at 0. The players alternate by level."""

    nodes: tuple[Node, ...]
    root: Role = "max"

    def role(self, node: int) -> Role:
        return self.role_at(self.nodes[node].depth)

    def role_at(self, depth: int) -> Role:
        return "max" if (depth % 2 == 0) == (self.root == "max") else "min"

    @cached_property
    def depth(self) -> int:
        return max(node.depth for node in self.nodes)

    @cached_property
    def leaves(self) -> dict[int, int]:
        """For each leaf's node, its number among the leaves: from 0, left to right."""
        leaves = (index for index, node in enumerate(self.nodes) if not node.children)
        return {leaf: number for number, leaf in enumerate(leaves)}

    @cached_property
    def names(self) -> list[str]:
        """What each node is called. Inner nodes with no name get A, B, C..., level by level; leaves get none."""
        names = [node.name for node in self.nodes]
        taken = set(names)
        letters = (name for name in _letters() if name not in taken)
        unnamed = (index for index, node in enumerate(self.nodes) if node.children and not node.name)
        for index in sorted(unnamed, key=lambda index: self.nodes[index].depth):
            names[index] = next(letters)
        return names

    def title(self, node: int) -> str:
        """What a sentence calls a node: `B`, or `leaf #3`."""
        number, name = self.leaves.get(node), self.names[node]
        return name if number is None else f"leaf {name or f'#{number}'}"

    def subtree(self, node: int) -> range:
        """A node and all below it."""
        last = node
        while children := self.nodes[last].children:
            last = children[-1]
        return range(node, last + 1)

    def minimax_values(self) -> list[float]:
        """The true value of every node."""
        values = [node.value for node in self.nodes]
        for index in reversed(range(len(values))):
            if children := self.nodes[index].children:
                values[index] = (max if self.role(index) == "max" else min)(values[child] for child in children)
        return values

    def to_lists(self, node: int = 0) -> Any:
        """Nested lists of numbers."""
        here = self.nodes[node]
        return [self.to_lists(child) for child in here.children] if here.children else here.value

    def to_json(self, node: int = 0) -> Any:
        """Nested lists, with the infinities as strings."""
        here = self.nodes[node]
        return [self.to_json(child) for child in here.children] if here.children else json_number(here.value)

    def __str__(self) -> str:
        return str(self.to_lists())

    def __repr__(self) -> str:
        return f"<Tree of {len(self.leaves):,} leaves, depth {self.depth}, {self.root.upper()} at the root>"

    def _repr_svg_(self) -> str | None:
        from colosseum_survival.draw.tree_svg import notebook_svg

        return notebook_svg(self)


def json_number(value: float) -> float | str:
    """JSON has no infinities, so they are the strings "inf" and "-inf"."""
    return "inf" if value == inf else "-inf" if value == -inf else value


def number_text(value: float) -> str:
    """A value as a person writes it: 3, -0.5, 1/3, +∞."""
    if value in (inf, -inf):
        return "+∞" if value > 0 else "-∞"
    text = str(value).removesuffix(".0")
    if len(text) > _LONGEST_DECIMAL and isinstance(value, float):
        fraction = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
        return min(text, str(fraction), key=len) if float(fraction) == value else text
    return text


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))
