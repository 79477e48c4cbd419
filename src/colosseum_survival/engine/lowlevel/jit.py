"""Decorators that compile a function for the one signature that its annotations give.

- `entry`: callable from Python and from kernels, compiled on import and cached on disk. It may call itself.
- `kernel`: callable from kernels only, and inlined there. It costs nothing once its caller is cached.
- `subroutine`: a kernel that is called, not inlined, so that a large one is compiled once.
- `instruction`: a few lines of LLVM, callable from kernels only.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from inspect import get_annotations
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar, cast, get_args, get_origin

import numba
from numba.core import compiler, event, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin

from colosseum_survival.engine.lowlevel.cache import cache_folder

P = ParamSpec("P")
R = TypeVar("R")
Builder: TypeAlias = Any  # llvmlite's IRBuilder, which has no annotations

_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, None: types.void}


def numba_type(annotation: Any) -> Any:
    if get_origin(annotation) is tuple:
        return types.Tuple([numba_type(member) for member in get_args(annotation)])
    return _SCALARS.get(annotation) or annotation.numba_type


def _signature(function: Callable[..., Any], skip: int = 0) -> Any:
    *arguments, result = list(get_annotations(function, eval_str=True).values())[skip:]
    return numba_type(result)(*map(numba_type, arguments))


def declare(key: Any, signature: Any, lower: Callable[..., Any]) -> None:
    """Teach Numba one meaning of a function or an operator."""
    infer_global(key, types.Function(type("Template", (ConcreteTemplate,), {"key": key, "cases": [signature]})))
    lower_builtin(key, *signature.args)(lower)


def instruction(emit: Callable[Concatenate[Builder, P], R]) -> Callable[P, R]:
    def lower(context: Any, builder: Builder, _signature: Any, arguments: Any) -> Any:
        value = cast(Any, emit)(builder, *arguments)
        return context.get_dummy_value() if value is None else value

    declare(emit, _signature(emit, skip=1), lower)
    return cast(Callable[P, R], emit)


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    return _internal(function, inline=True)


def subroutine(function: Callable[P, R]) -> Callable[P, R]:
    return _internal(function, inline=False)


def _internal(function: Callable[P, R], inline: bool) -> Callable[P, R]:
    @cache
    def compiled(context: Any, signature: Any) -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
        flags.forceinline, flags.error_model = inline, "numpy"
        library = context.codegen().create_library(function.__name__)
        return compiler.compile_internal(
            context.typing_context, context, library, function, signature.args, signature.return_type, flags, {}
        )

    def lower(context: Any, builder: Builder, signature: Any, arguments: Any) -> Any:
        result = compiled(numba.core.registry.cpu_target.target_context, signature)
        context.add_linking_libs([result.library])
        return context.call_internal_no_propagate(builder, result.fndesc, signature, arguments)[1]

    declare(function, _signature(function), lower)
    return function


def entry(function: Callable[P, R]) -> Callable[P, R]:
    """A recursive entry must pass itself plain `int` variables, never literals, or its cached copy crashes."""
    folder, users_folder = cache_folder(), numba.config.CACHE_DIR
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}
    numba.config.CACHE_DIR = str(folder or "")
    try:
        with _loading():
            return cast(Callable[P, R], numba.njit(_signature(function), cache=bool(folder), **options)(function))
    finally:
        numba.config.CACHE_DIR = users_folder


@contextmanager
def _loading() -> Iterator[None]:
    """Before it reads its cache, Numba readies itself to compile, which is a third of a start. Put that off."""
    context = numba.core.registry.cpu_target.target_context
    with global_compiler_lock, event.install_listener("numba:compile", _OnCompile(context)):
        rtsys.initialize(context)  # the one part that loaded code may call
        context.refresh = lambda: None
        try:
            yield
        finally:
            vars(context).pop("refresh", None)


class _OnCompile(event.Listener):
    """Numba calls this only when the cache has no copy."""

    def __init__(self, context: Any) -> None:
        self._context = context

    def on_start(self, _event: Any) -> None:
        vars(self._context).pop("refresh", None)
        _announce()

    def on_end(self, _event: Any) -> None:
        pass


@cache
def _announce() -> None:
    kept = "this happens once" if cache_folder() else "set NUMBA_CACHE_DIR to a writable folder to keep the result"
    print(f"Compiling the engine for this processor (up to 20 s; {kept})...", file=sys.stderr, flush=True)
