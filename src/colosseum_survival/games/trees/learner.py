"""Loading a learner's alpha-beta, and finding out which leaves it reads without changing or parsing its code."""

import contextlib
import inspect
import io
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from math import inf
from numbers import Real
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

from colosseum_survival.errors import InputError
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Tree
from colosseum_survival.text import decode

MAX_LINES_A_TREE = 100_000
MAX_LINES_TO_LOAD = 20_000_000
_MODULE = "learners_alphabeta"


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
    """A function from nested lists to a value. Further parameters with the usual names get the usual first values."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._file = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", "")
        try:
            parameters = list(inspect.signature(function).parameters.values())
        except ValueError:  # a built-in
            parameters = [inspect.Parameter("tree", inspect.Parameter.POSITIONAL_ONLY)]
        if not parameters:
            raise InputError("the function must take the tree, as nested lists")
        self._extras = [p for p in parameters[1:] if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        for extra in self._extras:
            if extra.default is extra.empty and _first_value(extra.name, "max", 1) is None:
                raise InputError(f"can't tell what to pass for the parameter {extra.name}: give it a default value")

    def value(self, tree: Tree) -> float:
        answer = self._call(tree, tree.to_lists())
        if not isinstance(answer, Real):
            raise LearnerError(f"it returns {answer!r:.80}, which is not a number")
        return answer if isinstance(answer, int) else float(answer)

    def pruned(self, tree: Tree) -> list[int]:
        """The leaves that can be swapped for a tripwire without its being touched."""
        return [number for leaf, number in tree.leaves.items() if not self._reads(tree, leaf)]

    def _reads(self, tree: Tree, leaf: int) -> bool:
        wire = _Tripwire()

        def lists(node: int) -> Any:
            here = tree.nodes[node]
            return wire if node == leaf else [lists(child) for child in here.children] or here.value

        try:
            return self._call(tree, lists(0)) is wire or wire.tripped
        except LearnerError:
            return True

    def _call(self, tree: Tree, lists: Any) -> Any:
        arguments, options = [lists], {}
        for extra in self._extras:
            value = _first_value(extra.name, tree.root, tree.depth)
            is_side = isinstance(value, bool) or value == -1
            if extra.default is not extra.empty and not (is_side and tree.root == "min"):
                continue
            if extra.kind is extra.POSITIONAL_ONLY:
                arguments.append(value)
            else:
                options[extra.name] = value
        with _supervised(self._file, MAX_LINES_A_TREE):
            return self._function(*arguments, **options)


def load_function(target: str) -> Callable[..., Any]:
    """Run `FILE.py:FUNCTION`'s file, as an import would, and give the function."""
    file, _, name = target.strip().rpartition(":")
    if not file or not (name := name.strip().removesuffix("()")).isidentifier():
        raise InputError(f"name a function as FILE.py:FUNCTION, such as mine.py:alphabeta, not {quoted(target)}")
    path = Path(file.rstrip(":")).resolve()
    source = decode(path.read_bytes())
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = str(path)
    sys.path.append(str(path.parent))  # it may import a file beside it
    try:
        with _supervised(str(path), MAX_LINES_TO_LOAD):
            exec(compile(source, path, "exec"), vars(module))
    except LearnerError as error:
        raise InputError(f"can't load {file}: {error}") from None
    if not callable(function := getattr(module, name, None)):
        defined = [key for key, value in vars(module).items() if inspect.isfunction(value)]
        raise InputError(f"{file} has no function {name}: it has {', '.join(defined) or 'none'}")
    return function  # type: ignore[no-any-return]


def _first_value(parameter: str, root: str, depth: int) -> float | None:
    name = parameter.lower()
    if name in ("a", "α", "alpha", "b", "β", "beta"):
        return -inf if name[0] in "aα" else inf
    if "depth" in name:
        return depth
    if side := re.search("max|min", name):
        return side[0] == root
    return (1 if root == "max" else -1) if name in ("color", "colour", "sign") else None


@contextlib.contextmanager
def _supervised(file: str, most_lines: int) -> Iterator[None]:
    """No input and no output, and a stop once too many of the file's lines have run. Any failure is a LearnerError."""
    lines = 0

    def count(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines
        if (lines := lines + 1) > most_lines:
            raise _Stop
        return count

    def enter(frame: FrameType, event: str, _: object) -> Any:
        return count if frame.f_code.co_filename == file else None

    stdin, tracer, sys.stdin = sys.stdin, sys.gettrace(), io.StringIO()
    try:
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            sys.settrace(enter)
            try:
                yield
            finally:
                sys.settrace(tracer)
    except _Stop:
        raise LearnerError(f"it has not finished after {most_lines:,} steps") from None
    except (Exception, SystemExit) as error:
        places = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
        where = f" on line {places[-1]}" if places else ""
        raise LearnerError(f"it raises {type(error).__name__}{where}: {error!s:.200}") from None
    finally:
        sys.stdin = stdin
