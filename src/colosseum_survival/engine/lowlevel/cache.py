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
_SOURCES = ENGINE, ENGINE.with_name("networks"), ENGINE.with_name("training") / "data"  # all that kernels are made of
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class KernelCache(caching.NullCache):
    """Of a function with one signature. A file that is missing or damaged is compiled again."""

    def __init__(self, function: Callable[..., Any]) -> None:
        code = function.__code__
        place = _short_hash(Path(code.co_filename).read_bytes(), function.__module__, code.co_firstlineno)
        self._name = f"{function.__name__}-{place}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        """From any of the folders, writable or not. Numba's would first ready the compiler, a third of a start."""
        for folder in cache_folders():
            with suppress(OSError):
                data = (folder / self._name).read_bytes()
                checksum, pickled = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
                if hashlib.sha256(pickled).digest() == checksum:
                    rtsys.initialize(context)  # the one part of it that loaded code may call
                    return compiler.CompileResult._rebuild(context, *pickle.loads(pickled))
        _announce()
        context.refresh()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if (folder := writable_folder()) and not result.library.has_dynamic_globals:  # addresses hold for one process
            pickled = serialize.dumps(result._reduce())
            with suppress(InputError):  # a full disk costs the next run a compile, and no more
                save_file(folder / self._name, hashlib.sha256(pickled).digest() + pickled)


@cache
def cache_folders() -> list[Path]:
    """One in each place. Their name changes with the engine, the compiler and the processor."""
    sources = b"".join(path.read_bytes() for package in _SOURCES for path in sorted(package.rglob("*.py")))
    processor = registry.cpu_target.target_context.codegen().magic_tuple()
    name = _short_hash(sources, sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, processor)
    return [place / f"kernels-{name}" for place in _places()]


def writable_folder() -> Path | None:
    for folder in cache_folders():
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
    kept = "this happens once" if writable_folder() else "set NUMBA_CACHE_DIR to a writable folder to keep the result"
    print(f"Compiling the engine for this processor (about 10 s; {kept})...", file=sys.stderr, flush=True)
