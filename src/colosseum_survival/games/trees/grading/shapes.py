"""The forms in which learners' functions expect a tree."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from colosseum_survival.games.trees.grading.stand_ins import Node, PacmanState, Values, WatchedGame, WrittenGame
from colosseum_survival.search import Tree

Given: TypeAlias = dict[str, Any]
"""What holds the tree, by its kind: `node`, and perhaps `children`, `values` or `game`."""


class Shape(NamedTuple):
    description: str
    make: Callable[[Tree, Values], Given]
    plies: int = 1
    """How many levels its depth limit counts as one."""


def _nested(inner: Callable[..., Any], leaf: Callable[..., Any], tree: Tree, values: Values) -> Given:
    def made(node: int) -> Any:
        children = [made(child) for child in tree.nodes[node].children]
        return inner(f"n{node}", children) if children else leaf(f"n{node}", values[node])

    return {"node": made(0)}


def _nodes(tree: Tree, values: Values, *, has_estimates: bool = False) -> Given:
    def made(node: int) -> Node:
        children = [made(child) for child in tree.nodes[node].children]
        return Node(f"n{node}", values.get(node, 0), children, tree.role(node) == "max", has_estimates)

    return {"node": made(0)}


def _named(layout: str, tree: Tree, values: Values) -> Given:
    """In the dictionary of children a leaf is `absent`, or has an `empty` list, or its `value`, or stands `inline`."""
    names = {n: values[n] if layout == "inline" and n in tree.leaves else f"n{n}" for n in tree.subtree(0)}
    leaves = {f"n{node}": values[node] for node in tree.leaves}
    children = {names[n]: [names[child] for child in tree.nodes[n].children] for n in names if n not in tree.leaves}
    children |= {"empty": {name: [] for name in leaves}, "value": leaves}.get(layout, {})
    return {"node": names[0], "children": children, "values": leaves}


def _row(tree: Tree, values: Values) -> Given:
    return {"node": 0, "children": (row := [values[leaf] for leaf in tree.leaves]), "values": row}


def _unnamed(name: str, content: Any) -> Any:
    return content


def _paired(name: str, content: Any) -> Any:
    return name, content


def _shape(description: str, inner: Callable[..., Any], leaf: Callable[..., Any] = _unnamed) -> Shape:
    return Shape(description, partial(_nested, inner, leaf))


def _records(description: str, of_inner_nodes: dict[str, Any], of_leaves: dict[str, Any]) -> Shape:
    return _shape(
        f"dictionaries with {description}",
        lambda name, children: {"name": name, "children": children} | of_inner_nodes,
        lambda name, value: {"name": name, "value": value} | deepcopy(of_leaves),
    )


NESTED = [
    _shape("nested lists", _unnamed),
    Shape("nodes with .children and .value", _nodes),
    Shape("nodes that all have a .value, which is an estimate above the leaves", partial(_nodes, has_estimates=True)),
    _shape("nested tuples", lambda _, children: tuple(children)),
    _records('"children" and "value"', {"value": None}, {"children": []}),
    _records('"children" or "value"', {}, {}),
    _records('"children" and "value", which is 0 above the leaves', {"value": 0}, {"children": []}),
    _shape("nested dictionaries", lambda name, children: {f"{name}.{i}": child for i, child in enumerate(children)}),
    _shape("nested lists whose leaves are (label, value)", _unnamed, _paired),
    _shape("pairs of a label and the children or the value", _paired, _paired),
    _shape("lists that start with a label, and leaves (label, value)", lambda name, rest: [name, *rest], _paired),
    Shape("a state as in Berkeley's Pacman", lambda *tree: {"node": PacmanState(WrittenGame(*tree), 0)}, plies=2),
]
NAMED = [
    Shape("nodes named in a dictionary", partial(_named, layout)) for layout in ("absent", "empty", "value", "inline")
]
ROW = Shape("a flat row of leaves", _row)
GAME = Shape("a game and its state", lambda *tree: {"node": 0, "game": WatchedGame(WrittenGame(*tree), 0)})
