"""Compiling with Numba, quickly, and keeping the code between runs. The engine and the compiled search share it."""

import gc
import hashlib
import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import llvmlite
import numba
import platformdirs
from numba.core import compiler, config, registry, serialize, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys

from colosseum_survival.errors import InputError
from colosseum_survival.saving import save_file

_CHECKSUM_BYTES = hashlib.sha256().digest_size
_resolved: dict[tuple[Any, ...], Any] = {}


class CodeCache:
    """A file for each function, under a checksum, in a folder for each processor and each source of `packages`.

    Numba's own cache notices edits only in a function's own file, numbers its files without a lock, and runs whatever
    it finds in them.
    """

    def __init__(self, *packages: Path) -> None:
        self._packages = packages

    def load(self, name: str, context: Any) -> Any:
        """Numba's `CompileResult` from any of the folders, writable or not. None if it is missing or damaged."""
        for folder in self.folders:
            with suppress(OSError):
                data = (folder / name).read_bytes()
                checksum, pickled = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
                if hashlib.sha256(pickled).digest() == checksum:
                    rtsys.initialize(context)  # loaded code may call it. The rest of the compiler can wait
                    return compiler.CompileResult._rebuild(context, *pickle.loads(pickled))
        return None

    def save(self, name: str, result: Any) -> None:
        if (folder := self.writable_folder()) and not result.library.has_dynamic_globals:  # which hold for one process
            pickled = serialize.dumps(result._reduce())
            with suppress(InputError):  # a full disk costs the next run a compile, and no more
                save_file(folder / name, hashlib.sha256(pickled).digest() + pickled)

    @cached_property
    def folders(self) -> list[Path]:
        """One in each place."""
        sources = b"".join(path.read_bytes() for package in self._packages for path in sorted(package.rglob("*.py")))
        processor = registry.cpu_target.target_context.codegen().magic_tuple()
        name = short_hash(sources, sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, processor)
        return [place / f"kernels-{name}" for place in self._places()]

    def writable_folder(self) -> Path | None:
        for folder in self.folders:
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                (probe := folder / f".probe-{os.urandom(6).hex()}").touch()  # on Windows, tempfile would try for ever
                probe.unlink()
                return folder
        return None

    def _places(self) -> Iterator[Path]:
        if chosen := os.environ.get("NUMBA_CACHE_DIR"):
            yield Path(chosen)
        yield self._packages[0] / "__pycache__"
        with suppress(RuntimeError):  # no home folder
            yield platformdirs.user_cache_path("colosseum-survival", appauthor=False)


def short_hash(source: bytes, *facts: object) -> str:
    return hashlib.sha256(source + ascii(facts).encode()).hexdigest()[:16]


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
