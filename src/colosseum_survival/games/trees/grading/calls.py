"""The ways in which a learner's function might be called, guessed from the names of its parameters."""

import inspect
import re
from collections.abc import Callable, Iterator
from itertools import product
from math import inf
from numbers import Real
from typing import Any, NamedTuple

from colosseum_survival.errors import InputError
from colosseum_survival.games.trees.grading.shapes import GAME, NAMED, NESTED, ROW, Given, Shape
from colosseum_survival.search import Role, Tree

_KINDS = {
    "alpha": "^(a|α)$|alpha|alfa",
    "beta": "^(b|β)$|beta",
    "height": "(max|target|total|tree)_?(depth|ply|level)|limit|height|^h$",
    "depth": "depth|level|^(d|ply|plies)$",
    "side": "max|min(?!al)",
    "colour": "^(colou?r|sign)$",
    "player": "player|turn|agent|^side$",
    "branching": "branch",
    "log": "pruned|visited|path|^log$",
    "game": "game$|problem",
    "values": "values|scores|leaves|leaf|util|terminal|^(arr|vals)$",
    "children": "tree|graph|children|succ|adj",
    "node": "node|state|index|idx|root|pos|board|current|vertex|^[insv]$",
}
_TREE_KINDS = ("node", "children", "values", "game")
_PLAYERS: dict[Role, tuple[Any, ...]] = {
    "max": (True, "max", "MAX", "Max", "X", 0),
    "min": (False, "min", "MIN", "Min", "O", -1, 1, 2),
}
_AS_IT_IS: Any = inspect.Parameter.empty


class Call(NamedTuple):
    """One guess."""

    shape: Shape
    depth: Any = _AS_IT_IS
    """None if the depth counts down to 0, and otherwise the number that it counts up from."""
    player: Any = _AS_IT_IS
    sign: int = 1
    """-1 if it answers for MIN when MIN is at the root, as negamax does."""
    part: int | None = None
    """Where the value is in an answer such as (value, move)."""


class Signature:
    def __init__(self, function: Callable[..., Any]) -> None:
        try:
            found = inspect.signature(function).parameters.values()
            self._parameters = [p for p in found if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
            takes_any = bool(found)
        except ValueError:  # a built-in
            self._parameters, takes_any = [], True
        if not takes_any:
            raise InputError("the function must take the tree, or a node of it")
        self._parameters = self._parameters or [inspect.Parameter("tree", inspect.Parameter.POSITIONAL_ONLY)]
        self._kinds = {parameter.name: _kind(parameter) for parameter in self._parameters}
        if "node" not in self._kinds.values():
            holders = (name for name, kind in self._kinds.items() if kind in (*_TREE_KINDS, ""))
            self._kinds[next(holders, self._parameters[0].name)] = "node"
        for parameter in self._parameters:
            if not self._kinds[parameter.name] and parameter.default is parameter.empty:
                raise InputError(f"can't tell what to pass for the parameter {parameter.name}: give it a default value")
        self.globals = _tree_globals(function) if not {"children", "values"} <= {*self._kinds.values()} else {}

    def calls(self, root: Role) -> Iterator[Call]:
        """The likeliest first."""
        kinds = set(self._kinds.values())
        apart = [*NAMED, ROW]
        shapes = [GAME] if "game" in kinds else apart if kinds & {"children", "values"} else NESTED
        if self.globals and shapes is NESTED:
            shapes = NESTED + apart
        depths = [_AS_IT_IS] * self._has_default("depth") + [None, 0, 1] * ("depth" in kinds)
        players = [_AS_IT_IS] * (root == "max" and self._has_default("player")) + [*_PLAYERS[root]] * (
            "player" in kinds
        )
        signs = (1, -1) if root == "min" and kinds & {"colour", "player", "game"} else (1,)
        return (Call(*guess) for guess in product(shapes, depths or [_AS_IT_IS], players or [_AS_IT_IS], signs))

    def arguments(self, call: Call, tree: Tree, given: Given) -> tuple[list[Any], dict[str, Any]]:
        values = given | {
            "alpha": -inf,
            "beta": inf,
            "height": tree.depth,
            "depth": tree.depth if call.depth is None else call.depth,
            "colour": 1 if tree.root == "max" else -1,
            "player": call.player,
            "branching": len(tree.nodes[0].children),
        }
        positional, named = [], {}
        for parameter in self._parameters:
            kind = self._kinds[parameter.name]
            value = [] if kind == "log" else values.get(kind, _AS_IT_IS)
            if kind == "side":
                value = ("max" in parameter.name.lower()) == (tree.root == "max")
            if value is _AS_IT_IS or (kind in ("alpha", "beta", "log") and parameter.default is not parameter.empty):
                value = parameter.default
            if parameter.kind is parameter.POSITIONAL_ONLY:
                positional.append(value)
            else:
                named[parameter.name] = value
        return positional, named

    def describe(self, call: Call, tree: Tree) -> str:
        """The tree's form, and the other arguments that it gets for this tree."""
        _, named = self.arguments(call, tree, {})
        shown = [f"{name}={value!r}" for name, value in named.items() if self._kinds[name] not in (*_TREE_KINDS, "")]
        return call.shape.description + (f", with {', '.join(shown)}" if shown else "")

    def _has_default(self, kind: str) -> bool:
        return any(self._kinds[p.name] == kind and p.default is not p.empty for p in self._parameters)


def _kind(parameter: inspect.Parameter) -> str:
    """Nothing for a parameter that is unknown, or whose default shows that its name misleads."""
    kind = next((kind for kind, pattern in _KINDS.items() if re.search(pattern, parameter.name.lower())), "")
    default = parameter.default
    if default is parameter.empty:
        return kind
    fits = default in (True, False) if kind == "side" else isinstance(default, dict | list) or kind not in _TREE_KINDS
    return kind if fits else ""


def _tree_globals(function: Callable[..., Any]) -> dict[str, str]:
    """The file's dictionaries and rows of numbers that may hold its tree, each with its kind."""
    kinds = {}
    for name, held in getattr(inspect.unwrap(function), "__globals__", {}).items():
        members = list(held.values() if isinstance(held, dict) else held) if isinstance(held, dict | list) else []
        if members and not name.startswith("_") and not re.search(f"{_KINDS['log']}|count|stat", name.lower()):
            if all(isinstance(member, Real) for member in members):
                kinds[name] = "values"
            elif isinstance(held, dict) and any(isinstance(member, list | tuple) for member in members):
                kinds[name] = "children"
    return kinds
