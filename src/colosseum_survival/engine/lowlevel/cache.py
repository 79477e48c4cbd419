"""Where compiled kernels are kept between runs."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

ENGINE = Path(__file__).parent.parent


@cache
def cache_folder() -> Path | None:
    """The first writable place, or None. Numba sees edits only in a function's own file, so the name hashes all."""
    sources = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(ENGINE.rglob("*.py"))))
    for place in _places():
        folder = place / f"kernels-{sources.hexdigest()[:16]}"
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    return None


def _places() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield ENGINE / "__pycache__"
    with suppress(RuntimeError):  # no home folder
        yield platformdirs.user_cache_path("colosseum-survival", appauthor=False)
