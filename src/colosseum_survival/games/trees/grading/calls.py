"""The ways in which a learner's function might be called, guessed from the names of its parameters and variables."""

import contextlib
import inspect
import re
from collections.abc import Callable, Iterator
from copy import copy
from enum import Enum
from itertools import product
from math import inf
from numbers import Real
from types import CodeType
from typing import Any, Literal, NamedTuple

from colosseum_survival.games.trees.grading.errors import CannotCallError
from colosseum_survival.games.trees.grading.shapes import GAME, NAMED, NESTED, ROW, Given, Shape
from colosseum_survival.games.trees.players import OPPONENT, role_of
from colosseum_survival.search import Role, Tree

_KINDS = {
    "alpha": "^(a|α|lo|low|lower)$|alpha|alfa",
    "beta": "^(b|β|hi|high|upper)$|beta",
    "height": "(max|target|total|tree|search)_?(depth|ply|level)|limit|height|^h$",
    "depth": "depth|level|^(d|ply|plies)$",
    "side": "(max|min(?!al))(?!.*(val|score))",
    "colour": "^(colou?r|sign)$",
    "player": "player|turn|agent|^(side|mode|role|who)$|type$",
    "branching": "branch",
    "log": "pruned|visited|path|^log$",
    "game": "game$|problem",
    "values": "values|scores|leaves|leaf|util|terminal|^(arr|vals)$",
    "children": "tree|graph|children|succ|adj",
    "node": "node|state|index|idx|root|pos|board|current|vertex|^[insv]$",
}
_TREE_KINDS = ("node", "children", "values", "game")
_NOT_SHOWN = (*_TREE_KINDS, "log", "")
_PLAYERS: dict[Role, tuple[Any, ...]] = {"max": (True, "max", "MAX", 0), "min": (False, "min", "MIN", -1, 1, 2)}
_DEPTH = r"(?i:depth|level|ply)\w*"
_STARTS: dict[str, tuple[Any, ...]] = {"-": (None,), "+": (0, None, 1)}  # of a depth, by how its code changes it
_SORTING = re.compile("sort|shuffle|sample|heap")
_MOST_PLAYERS = 12
_AMPLE = (20, 21)  # for a function that stops at depth 0 even on a leaf, or that tells the player from the depth
_AS_IT_IS: Any = inspect.Parameter.empty


class Call(NamedTuple):
    """One guess."""

    shape: Shape
    depth: Any = _AS_IT_IS
    """None if the depth counts down to 0, and otherwise the number that it counts up from."""
    limit: int | None = None
    """The depth limit, if it is not the tree's own depth."""
    player: Any = _AS_IT_IS
    sign: int = 1
    """-1 if it answers for MIN when MIN is at the root, as negamax does."""
    is_relative: bool = False
    """A leaf's value is for the player who would move there, as a negamax with no colour has it."""
    part: int | Literal["move"] | None = None
    """Where the value is in an answer such as (value, move), or that the answer is a move."""


class Signature:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = inspect.unwrap(function)
        try:
            found = inspect.signature(function).parameters.values()
        except ValueError:
            raise CannotCallError("it is not written in Python.") from None
        self._parameters = [p for p in found if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        self._source = ""
        with contextlib.suppress(OSError, TypeError, SyntaxError, UnicodeError):
            self._source = inspect.getsource(self._function)
        self._kinds = {parameter.name: _kind(parameter, self._source) for parameter in self._parameters}
        if self._parameters and "node" not in self._kinds.values():
            holders = (name for name, kind in self._kinds.items() if kind in ("children", "values", ""))
            self._kinds[next(holders, "")] = "node"
        for parameter in self._parameters:
            if not self._kinds[parameter.name] and parameter.default is parameter.empty:
                raise CannotCallError(f"there is no telling what to pass for {parameter.name}: give it a default.")
        spaces = getattr(self._function, "__globals__", {}), getattr(getattr(function, "__self__", 0), "__dict__", {})
        self._codes = _codes_reached(function, spaces[0])
        used = {name for code in self._codes for name in code.co_names}
        self.sorts = any(map(_SORTING.search, used))
        """It sorts or shuffles something, which may be its moves."""
        self._spaces = [
            (space, {name: _kind_held(name, held) for name, held in space.items() if name in used and _is_data(held)})
            for space in spaces
        ]
        written = re.search(rf"{_DEPTH} *[=>]= *([2-5])\b", self._source)
        self.written_depth = int(written[1]) if written else None
        """A depth limit that stands in its code, as in `if depth == 3`."""
        self.kinds = {*self._kinds.values()}
        self._held = {kind for _, kinds in self._spaces for kind in kinds.values()}

    def shapes(self) -> list[Shape]:
        if "game" in self.kinds:
            return [GAME] if "node" in self.kinds else [GAME, *NESTED]
        apart = [*NAMED, ROW]
        if self.kinds & {"children", "values"}:
            return apart
        return [GAME] * ("game" in self._held) + NESTED + apart * bool(self._held & {"children", "values"})

    def calls(self, shapes: list[Shape], root: Role) -> Iterator[Call]:
        """The likeliest first."""
        steps = "".join(set(re.findall(rf"{_DEPTH} *([-+]) *\d", self._source)))
        depths = list(_STARTS.get(steps, (None, 0, 1)) if "depth" in self.kinds else [_AS_IT_IS])
        if (default := self._default("depth")) is not _AS_IT_IS:
            depths.insert(0 if default in (0, 1) and steps != "-" else len(depths), _AS_IT_IS)
        players = list(self._players(root))[:_MOST_PLAYERS] if "player" in self.kinds else [_AS_IT_IS]
        signs = (1, -1) if root == "min" and "side" not in self.kinds else (1,)
        views = (False,) if self.kinds & {"side", "colour", "player", "game"} else (False, True)
        for limit, is_relative, shape, depth, player, sign in product(
            (None, *_AMPLE), views, shapes, depths, players, signs
        ):
            call = Call(shape, depth, limit, player, sign, is_relative)
            if shape is ROW and (limit or (depth is None and steps == "+")):
                continue  # a row's depth is its shape, and no limit
            if limit is None or self.has_limit(call):
                yield call

    def has_limit(self, call: Call) -> bool:
        return call.depth is None or "height" in self.kinds | self._held

    def arguments(self, call: Call, tree: Tree, given: Given, limit: int) -> tuple[list[Any], dict[str, Any]]:
        values = given | {
            "alpha": -inf,
            "beta": inf,
            "height": limit,
            "depth": limit if call.depth is None else call.depth,
            "colour": 1 if tree.root == "max" else -1,
            "player": call.player,
            "branching": len(tree.nodes[0].children),
        }
        positional, named = [], {}
        for parameter in self._parameters:
            kind = self._kinds[parameter.name]
            value = [] if kind == "log" else values.get(kind, given.get("node") if kind == "game" else _AS_IT_IS)
            if kind == "side":
                value = ("max" in parameter.name.lower()) == (tree.root == "max")
            if value is _AS_IT_IS or (kind in ("alpha", "beta", "log") and parameter.default is not parameter.empty):
                value = _fresh(parameter.default)
            if parameter.kind is parameter.POSITIONAL_ONLY:
                positional.append(value)
            else:
                named[parameter.name] = value
        return positional, named

    @contextlib.contextmanager
    def variables(self, given: Given, limit: int) -> Iterator[None]:
        """The variables of its file and its object hold our tree and our limit, and keep nothing from this call."""
        ours = {"tree": given.get("children", given["node"]), "height": limit} | given
        saved = [{name: space[name] for name in kinds if name in space} for space, kinds in self._spaces]
        for (space, kinds), theirs in zip(self._spaces, saved, strict=True):
            space.update({name: ours.get(kinds[name], held) for name, held in theirs.items() if kinds[name]})
            space.update({name: _fresh(held) for name, held in theirs.items() if kinds[name] not in ours})
        try:
            yield
        finally:
            for (space, _), theirs in zip(self._spaces, saved, strict=True):
                space.update(theirs)

    def describe(self, call: Call, tree: Tree, limit: int) -> str:
        """The tree's form, and the other arguments that it gets for this tree."""
        _, named = self.arguments(call, tree, {}, limit)
        shown = [f"{name}={value!r}" for name, value in named.items() if self._kinds[name] not in _NOT_SHOWN]
        shown += [f"{name}={limit}" for _, kinds in self._spaces for name, kind in kinds.items() if kind == "height"]
        view = ", each leaf valued for the player to move there" * call.is_relative
        return call.shape.description + view + (f", with {', '.join(shown)}" if shown else "")

    def _default(self, kind: str) -> Any:
        return next((p.default for p in self._parameters if self._kinds[p.name] == kind), _AS_IT_IS)

    def _players(self, root: Role) -> Iterator[Any]:
        """What it may call the root's player: its default, the usual things, and then the constants that it names."""
        yield from [_AS_IT_IS] * (root == "max" and self._default("player") is not _AS_IT_IS)
        yield from _PLAYERS[root]
        variables = self._spaces[0][0] | self._spaces[1][0]
        texts = (text for code in self._codes for text in code.co_consts if isinstance(text, str) and text.isalnum())
        named: list[tuple[str, Any]] = [(text, text) for text in dict.fromkeys(texts)]
        for name in dict.fromkeys(name for code in self._codes for name in code.co_names):
            if isinstance(held := variables.get(name), type) and issubclass(held, Enum):
                named += held.__members__.items()
            elif isinstance(held, int | str):
                named.append((name, held))
        yield from (held for name, held in named if role_of(name) != OPPONENT[root] and name != "inf")


def _codes_reached(function: Callable[..., Any], variables: dict[str, Any]) -> list[CodeType]:
    """The function's code, and that of the functions and methods of its file that it may call."""
    owner, first = type(getattr(function, "__self__", None)), getattr(inspect.unwrap(function), "__code__", None)
    codes = [first] if first else []
    for code in codes:
        called = (variables.get(name, getattr(owner, name, None)) for name in code.co_names)
        found = [*code.co_consts, *(inspect.unwrap(each).__code__ for each in called if inspect.isfunction(each))]
        codes += [c for c in found if isinstance(c, CodeType) and c.co_filename == code.co_filename and c not in codes]
    return codes


def _is_data(held: Any) -> bool:
    return not (callable(held) or inspect.ismodule(held))


def _fresh(held: Any) -> Any:
    return copy(held) if isinstance(held, dict | list | set) else held


def _kind_named(name: str) -> str:
    return next((kind for kind, pattern in _KINDS.items() if re.search(pattern, name.lower())), "")


def _kind(parameter: inspect.Parameter, source: str) -> str:
    """Nothing for a parameter that is unknown, or whose default shows that its name misleads."""
    kind, default = _kind_named(parameter.name), parameter.default
    if kind == "side" and re.search(rf"\b{parameter.name} *(?:[=!]=|is) *+(?!True|False|not|[01])", source):
        return "player"  # it is no flag
    if default is parameter.empty:
        return kind
    if kind == "side" and default not in (True, False):
        return ""
    return kind if isinstance(default, dict | list) or kind not in _TREE_KINDS else ""


def _kind_held(name: str, held: Any) -> str:
    """What a variable holds, if that is the function's tree, its game or its depth limit."""
    named = _kind_named(name)
    if re.search(f"{_KINDS['log']}|count|stat|reached", name.lower()):
        return ""
    if named in ("depth", "height"):
        return "height" if held is None or (isinstance(held, int | float) and held > 0) else ""
    if held is None or (isinstance(held, dict | list) and not held):  # to be filled in by the program
        return {"children": "tree", "values": "values", "game": "game"}.get(named, "")
    if not isinstance(held, dict | list):
        return "game" if any(hasattr(type(held), method) for method in ("max_to_move", "to_move")) else ""
    members = list(held.values() if isinstance(held, dict) else held)
    if all(isinstance(member, Real) for member in members):
        return "values"
    return "children" if isinstance(held, dict) and any(isinstance(member, list | tuple) for member in members) else ""
