"""Short digests of what decides an agent's play, to notice a change between the games of one file."""

import functools
import hashlib
from pathlib import Path


def digest_of(facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def file_digest(path: Path) -> str | None:
    """None if it can't be read. This is quick enough to ask after every game, while the file stays the same."""
    try:
        status = path.stat()
        return _hashed(path.absolute(), status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
    except OSError:
        return None


@functools.lru_cache(maxsize=1024)
def _hashed(path: Path, *status: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def package_digest(folder: Path) -> str:
    """Of an installed package's source and weights, whatever its line ends."""
    paths = [path for path in folder.rglob("*") if path.suffix in (".py", ".npz") and "__pycache__" not in path.parts]
    return digest_of(sorted(hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest() for path in paths))
