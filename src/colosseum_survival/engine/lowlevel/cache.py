"""The engine's compiled kernels, kept between runs."""

import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from numba.core import caching

from colosseum_survival.compiling import CodeCache, short_hash
from colosseum_survival.engine.lowlevel.helper import HELPER

_ENGINE = Path(__file__).parent.parent
CACHE = CodeCache(_ENGINE, _ENGINE.with_name("networks"), _ENGINE.with_name("training") / "data")
"""Those folders hold all that kernels are made of."""


class KernelCache(caching.NullCache):
    """Of a function with one signature. A file that is missing or damaged is compiled again."""

    def __init__(self, function: Callable[..., Any]) -> None:
        code = function.__code__
        place = short_hash(Path(code.co_filename).read_bytes(), function.__module__, code.co_firstlineno)
        self._name, self._module = f"{function.__name__}-{place}", function.__module__

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Numba's would first ready the compiler, which is a third of a start."""
        if (result := CACHE.load(self._name, context)) is None:
            _announce()
            if CACHE.writable_folder():
                HELPER.ask_for(self._module)
            context.refresh()
        return result or CACHE.load(self._name, context)

    def save_overload(self, signature: Any, result: Any) -> None:
        CACHE.save(self._name, result)


@cache
def _announce() -> None:
    kept = "this happens once" if CACHE.writable_folder() else "set NUMBA_CACHE_DIR to a writable folder to keep it"
    print(f"Compiling the engine for this processor (5 to 15 s; {kept})...", file=sys.stderr, flush=True)
