"""A learner's function: how to call it, and which leaves it reads, found without changing or parsing its code."""

import contextlib
import inspect
import sys
from collections.abc import Callable, Iterator
from numbers import Real
from random import Random
from types import FrameType
from typing import Any, NoReturn, TypeAlias

from colosseum_survival.games.loading import failure, silenced
from colosseum_survival.games.trees.grading.calls import Call, Signature
from colosseum_survival.games.trees.grading.families import FOR_NODES, FOR_ROWS, Family
from colosseum_survival.games.trees.grading.shapes import ROW, Leaves
from colosseum_survival.games.trees.grading.shrinking import size
from colosseum_survival.games.trees.parse import tree_from_lists
from colosseum_survival.search import Role, Tree

MAX_LINES_A_TREE = 100_000
_PROBES, _LUCK = 12, 2
Watcher: TypeAlias = Callable[[Tree, bool], None]


class LearnerError(Exception):
    """The function raised, never finished, or returned something that is not a number."""


class _Stop(BaseException):
    """Not an `Exception`, so that the learner's own handlers let it through."""


class _Tripwire:
    """Stands in for a leaf. Comparing it, doing sums with it or looking inside it ends the run."""

    def __init__(self) -> None:
        self.tripped = False

    def _trip(self, *_: object) -> NoReturn:
        self.tripped = True
        raise _Stop

    def __deepcopy__(self, _: object) -> "_Tripwire":
        return self

    __lt__ = __le__ = __gt__ = __ge__ = __neg__ = __pos__ = __abs__ = __int__ = __float__ = __index__ = _trip
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __len__ = __iter__ = __getitem__ = _trip


class Learner:
    """It tries each way of calling the function on a few trees, and keeps the one that gets the most values right.

    `on_call` is told of each tree before the function gets it, and whether the last call had to be stopped.
    """

    def __init__(self, function: Callable[..., Any], root: Role, on_call: Watcher | None = None) -> None:
        self._function, self._root, self._on_call = function, root, on_call
        self._signature = Signature(function)
        self._file = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", "")
        self._lines_run: set[int] = set()
        self._gave_several = self._was_stopped = False
        best = None
        for call in self._guesses():
            self._call = call
            self._lines_run.clear()
            merit, family = self._try()
            if best is None or merit > best[0]:
                best = merit, call, family
            if merit[0] == _PROBES:
                break
        assert best
        _, self._call, self.family = best

    def describe(self, tree: Tree) -> str:
        return self._signature.describe(self._call, tree)

    def answer(self, tree: Tree) -> tuple[float, str | None]:
        """The value that it gives for MAX. If it gives a move instead, the true value of that, and the move."""
        answer = self._run(tree, {leaf: tree.nodes[leaf].value for leaf in tree.leaves})
        moves = {f"a{number}": child for number, child in enumerate(tree.nodes[0].children, start=1)}
        if isinstance(answer, str) and answer in moves:
            return tree.minimax_values()[moves[answer]], answer
        if not isinstance(answer, Real):
            raise LearnerError(f"it returns {answer!r:.80}, which is not a number")
        return self._call.sign * (answer if isinstance(answer, int) else float(answer)), None

    def pruned(self, tree: Tree) -> list[int]:
        """The leaves that can be swapped for a tripwire without its being touched."""
        return [number for leaf, number in tree.leaves.items() if not self._reads(tree, leaf)]

    def _guesses(self) -> Iterator[Call]:
        for call in self._signature.calls(self._root):
            self._gave_several = False
            yield call
            if self._gave_several:
                yield from (call._replace(part=part) for part in (0, 1))

    def _try(self) -> tuple[tuple[int, int], Family]:
        """This call's merit, and the widest family of trees on which it runs.

        The merit is the values that it gets right, if that is more than luck, and then the lines that it reaches.
        """
        families = FOR_ROWS if self._call.shape is ROW else FOR_NODES
        for family in families:
            right, runs = self._probe(family)
            # A depth that is written into the function shows in that it fails on shallower trees, too.
            if self._was_stopped or (runs and not (family.depth and self._probe(family, family.depth - 1)[1])):
                break
        else:
            right, family = self._probe(families[0])[0], families[0]
        return (right if right > _LUCK else 0, len(self._lines_run)), family

    def _probe(self, family: Family, depth: int | None = None) -> tuple[int, bool]:
        """How many values it gets right before any error, and whether there is none."""
        rng, right = Random(0), 0
        for lists in sorted((family.sample(rng, depth=depth) for _ in range(_PROBES)), key=size):
            tree = tree_from_lists(lists, self._root)
            try:
                right += self.answer(tree)[0] == tree.minimax_values()[0]
            except LearnerError:
                return right, False
        return right, True

    def _reads(self, tree: Tree, leaf: int) -> bool:
        wire = _Tripwire()
        try:
            answer = self._run(tree, {node: wire if node == leaf else tree.nodes[node].value for node in tree.leaves})
        except LearnerError:
            return True
        return answer is wire or wire.tripped

    def _run(self, tree: Tree, leaves: Leaves) -> Any:
        if self._on_call:
            self._on_call(tree, self._was_stopped)
        given = self._call.shape.make(tree, leaves)
        positional, named = self._signature.arguments(self._call, tree, given)
        with self._globals_from(given), self._supervised():
            answer = self._function(*positional, **named)
        if isinstance(answer, tuple | list) and len(answer) > 1:
            self._gave_several = True
            return answer if self._call.part is None else answer[self._call.part]
        return answer

    @contextlib.contextmanager
    def _globals_from(self, given: dict[str, Any]) -> Iterator[None]:
        """A function that reads its tree from its file's variables finds ours there."""
        ours = {name: given[kind] for name, kind in self._signature.globals.items() if kind in given}
        variables = getattr(inspect.unwrap(self._function), "__globals__", {})
        theirs = {name: variables[name] for name in ours}
        variables.update(ours)
        try:
            yield
        finally:
            variables.update(theirs)

    @contextlib.contextmanager
    def _supervised(self) -> Iterator[None]:
        """No input and no output, and a stop once too many of the file's lines have run."""
        lines, tracer = 0, sys.gettrace()

        def count(frame: FrameType, event: str, _: object) -> Any:
            nonlocal lines
            self._lines_run.add(frame.f_lineno)
            if (lines := lines + 1) > MAX_LINES_A_TREE:
                raise _Stop
            return count

        try:
            with silenced():
                sys.settrace(lambda frame, event, _: count if frame.f_code.co_filename == self._file else None)
                try:
                    yield
                finally:
                    sys.settrace(tracer)
                    self._was_stopped = lines > MAX_LINES_A_TREE
        except _Stop:
            raise LearnerError(f"it has not finished after {MAX_LINES_A_TREE:,} steps") from None
        except (Exception, SystemExit) as error:
            raise LearnerError(f"it {failure(error, self._file)}") from None
