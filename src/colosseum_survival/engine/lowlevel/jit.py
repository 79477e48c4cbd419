"""Decorators that compile a function for the one signature that its annotations give.

- `entry`: callable from Python and from kernels, compiled on import and cached on disk. It may call itself. Kernels
  call its one copy, so a large function that several searches use is compiled once.
- `kernel`: callable from kernels only, and inlined there. It costs nothing once its caller is cached.
- `subroutine`: a kernel that is called, not inlined, so that a large one has one copy in each entry.
- `instruction`: a few lines of LLVM, callable from kernels only.
"""

from collections.abc import Callable
from functools import cache, wraps
from inspect import get_annotations
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar, cast, get_args, get_origin

from llvmlite import binding
from numba.core import cgutils, compiler, registry, typeinfer, types
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin

from colosseum_survival.compiling import compiling
from colosseum_survival.engine.lowlevel.cache import KernelCache
from colosseum_survival.engine.lowlevel.helper import HELPER
from colosseum_survival.engine.lowlevel.linking import EntryCompiler, Fragment

P = ParamSpec("P")
R = TypeVar("R")
Builder: TypeAlias = Any  # llvmlite's IRBuilder, which has no annotations

_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, None: types.void}
_NOWHERE = 1  # the address that the helper links to for the other process's entries. It runs nothing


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
        library = Fragment(context.codegen(), function.__name__)
        return compiler.compile_internal(
            context.typing_context, context, library, function, signature.args, signature.return_type, flags, {}
        )

    def lower(context: Any, builder: Builder, signature: Any, arguments: Any) -> Any:
        result = compiled(registry.cpu_target.target_context, signature)
        context.add_linking_libs([result.library, *dict.fromkeys(result.library._linking_libraries)])
        return context.call_internal_no_propagate(builder, result.fndesc, signature, arguments)[1]

    declare(function, _signature(function), lower)
    return function


def _compile(dispatcher: Any, signature: Any) -> int:
    """Gives the address of the code."""
    with typeinfer.register_dispatcher(dispatcher), compiling():  # registered, so that it can call itself
        dispatcher.compile(signature)
    dispatcher.disable_compile()
    result = dispatcher.overloads[signature.args]
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def entry(function: Callable[P, R]) -> Callable[P, R]:
    """A recursive entry must pass itself plain `int` variables, never literals, or its cached copy crashes."""
    options = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}
    dispatcher = registry.CPUDispatcher(function, targetoptions=options, pipeline_class=EntryCompiler)
    dispatcher._cache, signature = KernelCache(function), _signature(function)
    symbol = f"{function.__module__}.{function.__qualname__}"  # Numba's own name differs from one process to the next
    is_left = HELPER.is_this_process and not HELPER.has(function.__module__)
    binding.add_symbol(symbol, _NOWHERE if is_left else _compile(dispatcher, signature))

    @wraps(function)
    def call(*arguments: Any) -> Any:
        return dispatcher(*arguments)

    def lower(context: Any, builder: Builder, _signature: Any, arguments: Any) -> Any:
        kind = context.call_conv.get_function_type(signature.return_type, signature.args)
        callee = cgutils.get_or_insert_function(builder.module, kind, symbol)
        return context.call_conv.call_function(builder, callee, signature.return_type, signature.args, arguments)[1]

    declare(call, signature, lower)
    vars(call)["dispatcher"] = dispatcher  # which owns the code
    return cast(Callable[P, R], call)
