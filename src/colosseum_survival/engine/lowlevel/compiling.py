"""Sparing Numba's compiler the work that kernels don't need, which is most of a first start."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from numba.core import codegen, compiler, config, registry, types
from numba.core.compiler_lock import global_compiler_lock

_resolved: dict[tuple[Any, ...], Any] = {}


class Fragment(codegen.JITCodeLibrary):
    """A kernel's LLVM, as it was written. Only the entry that it ends up in is optimised and made into machine code."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True


class _Whole(codegen.JITCodeLibrary):
    """An entry with its kernels. Numba would optimise it twice, the first time for reference counts that it lacks."""

    _optimize_functions = Fragment._optimize_functions

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class EntryCompiler(compiler.Compiler):
    def __init__(self, typing_context: Any, context: Any, _library: None, *rest: Any) -> None:
        library = _Whole(context.codegen(), "entry")
        library.enable_object_caching()
        super().__init__(typing_context, context, library, *rest)


@contextmanager
def compiling() -> Iterator[None]:
    """Remember what each operator means for each kind of operand, and leave the compiler's garbage until later.

    `NUMBA_DISABLE_JIT` is set aside meanwhile, since kernels can't run as Python.
    """
    context = registry.cpu_target.typing_context
    resolve = partial(type(context).resolve_function_type, context)

    def resolve_once(function: Any, arguments: Any, keywords: Any) -> Any:
        if keywords or not isinstance(function, types.Function):
            return resolve(function, arguments, keywords)
        if (key := (function, *arguments)) not in _resolved:
            _resolved[key] = resolve(function, arguments, keywords)
        return _resolved[key]

    with global_compiler_lock:  # so that no other thread's compile sees the change
        was_collecting, was_disabled = gc.isenabled(), config.DISABLE_JIT
        context.resolve_function_type, config.DISABLE_JIT = resolve_once, 0
        gc.disable()
        try:
            yield
        finally:
            del context.resolve_function_type
            config.DISABLE_JIT = was_disabled
            if was_collecting:
                gc.enable()
