"""The forms in which learners' functions expect a tree."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from colosseum_survival.search import Tree

Leaves: TypeAlias = Mapping[int, Any]
"""What stands at each leaf's node: its value, or a tripwire."""
Given: TypeAlias = dict[str, Any]
"""The arguments that hold the tree, by their kind: `node`, and perhaps `children`, `values` or `game`."""


class Shape(NamedTuple):
    description: str
    make: Callable[[Tree, Leaves], Given]


class _Flag(int):
    """Serves as `node.is_leaf`, and as `node.is_leaf()`."""

    def __call__(self) -> bool:
        return bool(self)


class Node:
    """It answers to the names that learners' own classes of node have."""

    left: Any
    right: Any

    def __init__(self, name: str, value: Any, children: list["Node"], is_max: bool) -> None:
        self.name = self.label = name
        self.value = self.val = self.score = self.data = value
        self.children = children
        self.is_leaf = self.isLeaf = self.is_terminal = self.isTerminal = self.terminal = _Flag(not children)
        self.is_max = self.is_maximizing = _Flag(is_max)
        self.get_value = self.getValue = self.evaluate = self.utility = lambda: value
        self.get_children = self.getChildren = self.successors = lambda: children
        if len(children) in (0, 2):
            self.left, self.right = children or (None, None)


class AimaGame:
    """The `Game` of Russell and Norvig's code. A state is a node's number, and the actions are a1, a2 and so on."""

    initial = 0

    def __init__(self, tree: Tree, leaves: Leaves) -> None:
        self._tree, self._leaves = tree, leaves

    def to_move(self, state: int) -> str:
        return self._tree.role(state).upper()

    def actions(self, state: int) -> list[str]:
        return [f"a{number + 1}" for number in range(len(self._tree.nodes[state].children))]

    def result(self, state: int, action: str) -> int:
        return self._tree.nodes[state].children[self.actions(state).index(action)]

    def successors(self, state: int) -> list[tuple[str, int]]:
        return list(zip(self.actions(state), self._tree.nodes[state].children, strict=True))

    def terminal_test(self, state: int) -> bool:
        return state in self._leaves

    def utility(self, state: int, player: str = "MAX") -> Any:
        return self._leaves[state] if player == "MAX" else -self._leaves[state]

    is_terminal, player = terminal_test, to_move


def _nested(
    inner: Callable[[str, list[Any], bool], Any], leaf: Callable[[str, Any], Any], tree: Tree, leaves: Leaves
) -> Given:
    def made(node: int) -> Any:
        if node in leaves:
            return leaf(f"n{node}", leaves[node])
        return inner(f"n{node}", [made(child) for child in tree.nodes[node].children], tree.role(node) == "max")

    return {"node": made(0)}


def _named(layout: str, tree: Tree, leaves: Leaves) -> Given:
    """In the dictionary of children a leaf is `absent`, or has an `empty` list, or its `value`, or stands `inline`."""
    names = {node: leaves[node] if layout == "inline" and node in leaves else f"n{node}" for node in tree.subtree(0)}
    values = {f"n{node}": value for node, value in leaves.items()}
    children = {names[n]: [names[child] for child in tree.nodes[n].children] for n in names if n not in leaves}
    children |= {"empty": {name: [] for name in values}, "value": values}.get(layout, {})
    return {"node": names[0], "children": children, "values": values}


def _row(tree: Tree, leaves: Leaves) -> Given:
    return {"node": 0, "children": list(leaves.values()), "values": list(leaves.values())}


def _bare(name: str, value: Any) -> Any:
    return value


def _shape(description: str, inner: Callable[..., Any], leaf: Callable[..., Any] = _bare) -> Shape:
    return Shape(description, partial(_nested, inner, leaf))


NESTED = [
    _shape("nested lists", lambda name, children, _: children),
    _shape(
        "nodes with .children and .value",
        lambda name, children, is_max: Node(name, None, children, is_max),
        lambda name, value: Node(name, value, [], False),
    ),
    _shape("nested tuples", lambda name, children, _: tuple(children)),
    _shape(
        'dictionaries with "children" and "value"',
        lambda name, children, _: {"name": name, "value": None, "children": children},
        lambda name, value: {"name": name, "value": value, "children": []},
    ),
    _shape(
        'dictionaries with "children" or "value"',
        lambda name, children, _: {"name": name, "children": children},
        lambda name, value: {"name": name, "value": value},
    ),
    _shape("nested dictionaries", lambda name, children, _: {f"{name}.{i}": child for i, child in enumerate(children)}),
]
NAMED = [
    Shape("nodes named in a dictionary", partial(_named, layout)) for layout in ("absent", "empty", "value", "inline")
]
ROW = Shape("a flat row of leaves", _row)
GAME = Shape("a game as in AIMA", lambda tree, leaves: {"node": 0, "game": AimaGame(tree, leaves)})
