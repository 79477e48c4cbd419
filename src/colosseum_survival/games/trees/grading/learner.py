"""A learner's function in one form: what it answers and which leaves it reads, found without changing its code."""

import contextlib
import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from numbers import Real
from random import Random
from types import FrameType
from typing import Any, Literal, TypeAlias

from colosseum_survival.games.loading import failure, silenced
from colosseum_survival.games.trees.grading import stand_ins
from colosseum_survival.games.trees.grading.calls import Call, Signature
from colosseum_survival.games.trees.grading.errors import LearnerError, MisfitError
from colosseum_survival.games.trees.grading.families import ANY, Family
from colosseum_survival.games.trees.grading.shapes import NESTED, Shape
from colosseum_survival.games.trees.grading.stand_ins import Node, Stop, Tripwire, Values
from colosseum_survival.games.trees.parse import tree_from_lists
from colosseum_survival.search import Role, Tree

MAX_LINES_A_TREE = 100_000
_TREES_TO_WATCH = 6
Watcher: TypeAlias = Callable[["Learner", Tree], None]


class Learner:
    """`forms.find_form` sets its `call` and `family`. `on_call` is told of each tree before the function gets it."""

    def __init__(self, function: Callable[..., Any], on_call: Watcher | None = None) -> None:
        self._function, self._on_call = function, on_call
        self._file = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", "")
        self.signature = Signature(function)
        self.call, self.family = Call(NESTED[0]), ANY
        self.is_trusted = False
        """It has given a right value in this form, so what goes wrong from now on is its own fault."""
        self.lines_run: set[int] = set()
        self.last_answer: Any = None
        self.was_stopped = False

    def shapes(self) -> list[Shape]:
        return self.signature.shapes()

    def describe(self, tree: Tree, limit: int | None = None) -> str:
        return self.signature.describe(self.call, tree, self._limit(tree) if limit is None else limit)

    def answer(self, tree: Tree, limit: int | None = None) -> tuple[float, str | None]:
        """The value that it gives for MAX. If it gives a move instead, the true value of that, and the move.

        With a `limit`, each inner node's estimate is its true value.
        """
        values = tree.minimax_values()
        answer = self._run(tree, {n: values[n] for n in (tree.leaves if limit is None else tree.subtree(0))}, limit)
        answer = answer.name if isinstance(answer, Node) else answer
        if self.call.part == "move" or isinstance(answer, str):
            for number, (move, child) in enumerate(zip(self._moves(tree), tree.nodes[0].children, strict=False), 1):
                if answer in (f"a{number}", f"n{child}") or (self.call.part == "move" and answer == move):
                    return values[child], str(answer)
        if not isinstance(answer, Real) or isinstance(answer, bool) or self.call.part == "move":
            raise LearnerError(f"it returns {answer!r:.80}, which is not a number")
        return self.call.sign * (answer if isinstance(answer, int) else float(answer)), None

    def differs(self, tree: Tree, pruned: Sequence[int]) -> tuple[list[int], list[int]]:
        """The leaves that it reads among these `pruned` ones, and those that it skips among the others."""
        reads = {number: self.reads(tree, [leaf]) for leaf, number in tree.leaves.items()}
        return [n for n in pruned if reads[n] is not False], [n for n in reads if reads[n] is False and n not in pruned]

    def reads(self, tree: Tree, leaves: Sequence[int], limit: int | None = None) -> bool | None:
        """Whether it touches a tripwire that stands for these leaves. None if it fails before it does."""
        wire = Tripwire()
        has_run = self._run_wired(tree, dict.fromkeys(leaves, wire), limit)
        return wire.tripped or (False if has_run else None)

    def direction(self, root: Role) -> Literal["left", "right"] | None:
        """The side from which it searches every node. None if it has an order of its own, or looks ahead for one."""
        routes = list(self._routes(root))
        if all(route == sorted(route) for route in routes):
            return "left"
        return "right" if all(route == sorted(route, reverse=True) for route in routes) else None

    def _routes(self, root: Role) -> Iterator[list[int]]:
        """For some trees, the nodes whose leaves it reads, in turn. Two leaves of one node may be compared at once."""
        branching, rng = self.family.branching or 2, Random(0)
        full = Family(True, branching, self.family.depth or (4 if branching == 2 else 3))
        for _ in range(_TREES_TO_WATCH):
            tree, route = tree_from_lists(full.sample(rng), root), list[int]()
            while True:
                wires = {leaf: Tripwire() for leaf in tree.leaves if leaf not in route}
                self._run_wired(tree, wires)
                if not (tripped := [leaf for leaf, wire in wires.items() if wire.tripped]):
                    break
                route += tripped
            yield [tree.nodes[leaf].parent or 0 for leaf in route]

    def _run_wired(self, tree: Tree, wires: Values, limit: int | None = None) -> bool:
        """Whether it runs to its end with tripwires for these leaves. To return one is to trip it."""
        with contextlib.suppress(LearnerError):
            answer = self._run(tree, {leaf: tree.nodes[leaf].value for leaf in tree.leaves} | dict(wires), limit)
            if type(answer) is Tripwire:
                answer.tripped = True
            return True
        return False

    def _moves(self, tree: Tree) -> Sequence[Any]:
        return range(len(tree.nodes[0].children))

    def _limit(self, tree: Tree) -> int:
        return self.call.limit or -(-tree.depth // self.call.shape.plies)

    def _run(self, tree: Tree, values: Values, limit: int | None = None) -> Any:
        if self._on_call:
            self._on_call(self, tree)
        if self.call.is_relative:
            values = {n: -v if tree.role(n) == "min" and type(v) is not Tripwire else v for n, v in values.items()}
        given, limit = self.call.shape.make(tree, values), self._limit(tree) if limit is None else limit
        positional, named = self.signature.arguments(self.call, tree, given, limit)
        with self.signature.variables(given, limit), self._supervised():
            answer = self.last_answer = self._function(*positional, **named)
        if isinstance(answer, dict):
            return answer.get("value", answer)
        if isinstance(self.call.part, int) and isinstance(answer, tuple | list) and len(answer) > 1:
            return answer[self.call.part]
        return answer

    @contextlib.contextmanager
    def _supervised(self) -> Iterator[None]:
        """No input and no output, and a stop once too many of the file's lines have run."""
        lines, tracer = 0, sys.gettrace()

        def count(frame: FrameType, event: str, _: object) -> Any:
            nonlocal lines
            self.lines_run.add(frame.f_lineno)
            if (lines := lines + 1) > MAX_LINES_A_TREE:
                raise Stop
            return count

        try:
            with silenced():
                sys.settrace(lambda frame, event, _: count if frame.f_code.co_filename == self._file else None)
                try:
                    yield
                finally:
                    sys.settrace(tracer)
                    self.was_stopped = lines > MAX_LINES_A_TREE
        except Stop:
            raise LearnerError(f"it has not finished after {MAX_LINES_A_TREE:,} steps") from None
        except (Exception, SystemExit) as error:
            is_misfit = isinstance(error, AttributeError) and type(error.obj).__module__ == stand_ins.__name__
            is_misfit |= isinstance(error, KeyError) and self.call.shape.description.startswith("dictionaries")
            raise (MisfitError if is_misfit else LearnerError)(f"it {failure(error, self._file)}") from None
