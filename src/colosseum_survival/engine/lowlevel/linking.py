"""Joining kernels into an entry before anything is optimised, which halves a first start."""

from typing import Any

from numba.core import codegen, compiler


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
