"""A tree while it is being read or made, and the checks that turn it into a `Tree`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from colosseum_survival.games.trees.errors import TooLargeError, TreeError
from colosseum_survival.games.trees.players import OPPONENT, ROLES, role_of
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Node, Role, Tree

MAX_NODES = 300_000
MAX_DEPTH = 100
MAX_NAME = 40
SAME_PLAYER = "(moves again)"


@dataclass(slots=True)
class Draft:
    """A leaf if it has no children. One draft may be the child of several."""

    children: Sequence[Draft] = ()
    value: float | None = None
    name: str = ""
    role: Role | None = None
    move: str = ""
    id: str = ""
    """What the text refers to it by, if that is not its name."""
    unused: Sequence[str] = ()
    """What else the text says here, which the tree does not keep: an inner node's value, say, or a style."""


def assemble(draft: Draft, root: Role | None = None) -> Tree:
    """Where a player moves twice, a node with one child goes between, so that the levels still alternate."""
    if root and draft.role and root != draft.role:
        raise TreeError(f"the tree says that {draft.role.upper()} is at the root, but {root.upper()} was asked for")
    root = root or draft.role or implied_root(draft) or "max"
    roles = (root, OPPONENT[root])
    nodes: list[Node] = []
    placeholder = Node(None, 0, (), 0)

    def add(here: Draft, parent: int | None, depth: int) -> int:
        index = len(nodes)
        if not here.children:
            if here.value is None:
                raise TreeError(f"{quoted(here.name or here.role or '')} has neither a value nor children")
            nodes.append(Node(parent, depth, (), here.value, here.name and fit(here.name), here.move))
            return index
        if here.role not in (None, roles[depth % 2]):
            here = Draft([Draft(here.children, None, here.name, None, here.move and SAME_PLAYER)], move=here.move)
        check_size(index + 1 + len(here.children), depth + 1)
        nodes.append(placeholder)
        children = tuple([add(child, index, depth + 1) for child in here.children])
        nodes[index] = Node(parent, depth, children, 0, fit(here.name), here.move)
        return index

    add(draft, None, 0)
    check_size(len(nodes))
    return Tree(tuple(nodes), root)


def all_drafts(root: Draft) -> list[Draft]:
    """Each of them once, with the root first."""
    drafts, seen = [root], set()
    for draft in drafts:
        if draft.children and id(draft.children) not in seen:
            seen.add(id(draft.children))
            drafts += draft.children
    return drafts


def check_size(nodes: int = 0, depth: int = 0) -> None:
    if nodes > MAX_NODES:
        raise TooLargeError(f"the tree is too large: the limit is {MAX_NODES:,} nodes")
    if depth > MAX_DEPTH:
        raise TooLargeError(f"the tree is too deep: the limit is {MAX_DEPTH} levels below the root")


def named(name: str, children: Sequence[Draft] = (), value: float | None = None) -> Draft:
    """A node that is called MAX or MIN has that role, and no name. One that is called `MIN B` has both."""
    return Draft(children, value, "" if name.lower() in ROLES else name, role_of(name))


def grouped(leaves: Sequence[Draft], factors: Sequence[int]) -> Draft:
    """The tree over these leaves that has the given branching factor at each level, from the root down."""
    assert prod(factors) == len(leaves)
    for factor in reversed(factors):
        leaves = [Draft(leaves[start : start + factor]) for start in range(0, len(leaves), factor)]
    return leaves[0]


def implied_root(draft: Draft) -> Role | None:
    """In `[max(1, 2), max(3, 4)]` the root can only be meant as MIN."""
    roles = {child.role for child in draft.children if child.children}
    return OPPONENT[role] if len(roles) == 1 and (role := roles.pop()) else None


def fit(name: str) -> str:
    """A name that is short, and safe to put in a terminal or a picture."""
    text = "".join(c if c.isprintable() else "?" for c in " ".join(name[: 10 * MAX_NAME].split()))
    return text if len(text) <= MAX_NAME else text[: MAX_NAME - 1] + "…"
