"""Short digests of what decides an agent's play, to notice a change between the games of one file."""

import functools
import hashlib
import inspect
from pathlib import Path
from typing import Any

from colosseum_survival.arena.records import LOCAL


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


def code_digest(agent: Any) -> str | None:
    """Of a function's or a class's own source, if that can be had, and of the plain arguments of a `partial`."""
    arguments: list[Any] = []
    if isinstance(agent, functools.partial):
        given = [*enumerate(agent.args), *sorted(agent.keywords.items())]
        agent, arguments = agent.func, [item for item in given if type(item[1]) in (bool, int, float, str)]
    code: Any = agent if inspect.isroutine(agent) or inspect.isclass(agent) else type(agent)
    if code.__name__ == "<lambda>":  # its source is the whole line, with the number of games
        return None
    try:
        is_ours = code.__module__.startswith("colosseum_survival.")  # which an upgrade may edit
        return None if is_ours else LOCAL + digest_of([_source_of(code), arguments])
    except (OSError, TypeError, AttributeError, SyntaxError):
        return None


_source_of = functools.lru_cache(maxsize=64)(inspect.getsource)
