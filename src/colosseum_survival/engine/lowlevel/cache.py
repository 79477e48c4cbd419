"""Compiled kernels, kept between runs.

Numba's own cache notices edits only in a function's own file, numbers its files without a lock, and runs whatever it
finds in them. This one has a file for each function, under a checksum, in a folder for each source and processor.
"""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
import platformdirs
from numba.core import caching, compiler, registry, serialize
from numba.core.runtime import rtsys

from colosseum_survival.errors import InputError
from colosseum_survival.saving import save_file

ENGINE = Path(__file__).parent.parent
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class KernelCache(caching.NullCache):
    """Of a function with one signature. A file that is missing or damaged is compiled again."""

    def __init__(self, function: Callable[..., Any]) -> None:
        code, folder = function.__code__, cache_folder()
        name = _short_hash(Path(code.co_filename).read_bytes(), function.__module__, code.co_firstlineno)
        self._path = folder and folder / f"{function.__name__}-{name}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Numba's would first ready the compiler, which is a third of a start."""
        with suppress(OSError):
            data = self._path.read_bytes() if self._path else b""
            checksum, pickled = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
            if hashlib.sha256(pickled).digest() == checksum:
                rtsys.initialize(context)  # the one part of it that loaded code may call
                return compiler.CompileResult._rebuild(context, *pickle.loads(pickled))
        _announce()
        context.refresh()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if self._path and not result.library.has_dynamic_globals:  # addresses hold for one process only
            pickled = serialize.dumps(result._reduce())
            with suppress(InputError):  # a full disk costs the next run a compile, and no more
                save_file(self._path, hashlib.sha256(pickled).digest() + pickled)


@cache
def cache_folder() -> Path | None:
    """In the first writable place, or None. Its name changes with the engine, the compiler and the processor."""
    sources = b"".join(path.read_bytes() for path in sorted(ENGINE.rglob("*.py")))
    processor = registry.cpu_target.target_context.codegen().magic_tuple()
    name = _short_hash(sources, sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, processor)
    for place in _places():
        folder = place / f"kernels-{name}"
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            (probe := folder / f".probe-{os.urandom(6).hex()}").touch()  # on Windows, tempfile would try for ever
            probe.unlink()
            return folder
    return None


def _places() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield ENGINE / "__pycache__"
    with suppress(RuntimeError):  # no home folder
        yield platformdirs.user_cache_path("colosseum-survival", appauthor=False)


def _short_hash(source: bytes, *facts: object) -> str:
    return hashlib.sha256(source + ascii(facts).encode()).hexdigest()[:16]


@cache
def _announce() -> None:
    kept = "this happens once" if cache_folder() else "set NUMBA_CACHE_DIR to a writable folder to keep the result"
    print(f"Compiling the engine for this processor (about 30 s; {kept})...", file=sys.stderr, flush=True)
