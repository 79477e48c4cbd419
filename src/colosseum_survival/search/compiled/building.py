"""Compiling a game with the search, or loading what an earlier run compiled."""

import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial, wraps
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeAlias

import numba
import numba.cpython.hashing  # which gives loaded code the symbols that `hash` needs
from numba.core import registry, types
from numba.extending import overload_method

from colosseum_survival.compiling import CodeCache, compiling, short_hash
from colosseum_survival.search.compiled.freezing import Freezer, Survey, survey
from colosseum_survival.search.compiled.lowlevel import RECORD, TreeType, cast
from colosseum_survival.search.compiled.refusals import check_answer, explained
from colosseum_survival.search.compiled.short_lists import with_lists_in_record
from colosseum_survival.search.compiled.workspace import Methods
from colosseum_survival.search.game import REQUIRED, Game, SearchError
from colosseum_survival.search.score import Score
from colosseum_survival.search.search_tree import SearchTree

Kernel: TypeAlias = Callable[[Any, int, Score, Score], Score]
"""It takes the record, a job, and a window. The job is `SEARCH`, or a choice of move for `Methods.answer`."""
SEARCH = -1

_CACHE = CodeCache(Path(__file__).parent.parent)
_METHODS = (*REQUIRED, "evaluate", "quiesce", "hint", "key")
_SCORE = types.Tuple([types.int64, types.float64, types.int64])
_FURTHER_ARGUMENTS: dict[str, Any] = {"play": [types.int64], "hint": [types.int64], "quiesce": [types.float64] * 3}
_INNER: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_OURS: dict[str, Any] = _INNER | {"error_model": "numpy"}
_GAMES_KEPT = 200

_kernels: dict[str, Kernel] = {}


def kernel_for(game: Game[Any, Any], state: tuple[int, ...]) -> Kernel:
    """The compiled search of this game, for states like this one."""
    methods = ModuleType("game")
    vars(methods).update({name: getattr(game, name) for name in _METHODS})
    found = survey(methods, set(_METHODS))
    name = short_hash(found.fingerprint.encode(), len(state), getattr(state, "_fields", None))
    if name not in _kernels:
        if not (result := _CACHE.load(name, registry.cpu_target.target_context)):
            result = _compile(methods, state, found, name)
            # A function that calls itself with other types is linked at run time, and would crash a later process.
            if ".numba.unresolved$" not in result.library.get_llvm_str():
                _CACHE.save(name, result)
                _forget_oldest()
        _kernels[name] = result.entry_point
    return _kernels[name]


@compiling()
def _compile(methods: ModuleType, state: tuple[int, ...], found: Survey, name: str) -> Any:
    if sys.stderr and sys.stderr.isatty():
        print("Compiling the game (a few seconds; this happens once)...", file=sys.stderr, flush=True)
    _register_methods()
    registry.cpu_target.target_context.refresh()
    prepare = partial(_jit, suffix=name, boundscheck=True, **_INNER)
    freezer = Freezer(found.attributes, prepare, _builtins(len(state), prepare))
    frozen = freezer.freeze(methods)
    is_named = hasattr(state, "_fields")
    kind = types.BaseTuple.from_types([types.int64] * len(state), type(state) if is_named else None)
    as_tree = cast(RECORD, TreeType(frozen, kind, name))

    def kernel(record: Any, job: int, alpha: Score, beta: Score) -> Any:
        tree = as_tree(record)
        return tree.search(alpha, beta) if job == SEARCH else tree.answer(job)

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", numba.NumbaWarning)
        for method in _METHODS:
            if not (function := getattr(getattr(frozen, method), "py_func", None)):
                raise SearchError(f"to be compiled, the game's {method} must be a plain function or method")
            arguments = (kind, *_FURTHER_ARGUMENTS.get(method, ()))
            with explained(function.__code__, freezer.files):
                if method in ("moves", "play"):
                    arguments = (types.int64, *arguments)
                    setattr(frozen, method, with_lists_in_record(function, arguments, prepare))
                check_answer(method, getattr(frozen, method), arguments, len(state))
        compiled = _jit(kernel, name, nogil=True, no_cfunc_wrapper=True)  # type: ignore[arg-type]
        with explained(frozen.play.py_func.__code__, freezer.files):
            compiled.compile((RECORD, types.int64, _SCORE, _SCORE))
    [result] = compiled.overloads.values()
    return result


def _jit(function: FunctionType, suffix: str, **options: Any) -> Any:
    """The suffix keeps one game's functions apart from another's of the same names."""
    function.__qualname__ = f"{function.__name__}_{suffix}"
    return numba.njit(**options)(function)


@cache
def _register_methods() -> None:
    """Give `TreeType` the methods of `Methods` and the shared `visit`, with the plain functions that they call."""
    methods = {name: member for name, member in vars(Methods).items() if isinstance(member, FunctionType)}
    freezer = Freezer(set(), partial(_jit, suffix="search", **_OURS))
    for name, method in (methods | {"visit": SearchTree.visit}).items():
        function = freezer.freeze(method).py_func
        options = _OURS | {"forceinline": name not in ("grow", "search", "answer")}
        overload_method(TreeType, name, strict=False, jit_options=options)(_implemented_by(function))


def _implemented_by(function: FunctionType) -> Callable[..., FunctionType]:
    return wraps(function)(lambda *arguments: function)


def _builtins(length: int, prepare: Callable[[Any], Any]) -> dict[str, Any]:
    """Some that Numba lacks. A tuple's length must be known beforehand, so `tuple` makes only whole states."""
    members = "".join(f"items[{index}], " for index in range(length))
    unpacked = prepare(eval(f"lambda items: ({members})", {"__name__": __name__}))

    def whole_state(items: Any) -> Any:
        if len(items) != length:
            raise TypeError("tuple() can only make a whole state")
        return unpacked(items)

    def any_of(items: Any) -> bool:
        for item in items:  # noqa: SIM110
            if item:
                return True
        return False

    def all_of(items: Any) -> bool:
        for item in items:  # noqa: SIM110
            if not item:
                return False
        return True

    return {"tuple": prepare(whole_state), "any": prepare(any_of), "all": prepare(all_of)}


def _forget_oldest() -> None:
    """Each edit of a game leaves a file."""
    if folder := _CACHE.writable_folder():
        with suppress(OSError):  # another process may be doing the same
            for path in sorted(folder.iterdir(), key=lambda path: path.stat().st_mtime)[:-_GAMES_KEPT]:
                path.unlink()
