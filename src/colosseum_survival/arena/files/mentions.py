"""The files that a program probably reads, since it imports them or holds their names. It is never run to find out."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from colosseum_survival.arena.files.source import MAX_SOURCE_BYTES, imported_by, mentions, parse

_MAX_SEARCHED = 50 * 2**20
_WORD = re.compile(rb"[\w./-]{3,200}")
_NO_INPUT = re.compile(r"(?i)(?<![a-z])log(?:s|file)?(?![a-z])|\.(?:jsonl|md|[ch](?:c|pp|xx)?|rs|go|zig|o)$")
"""Logs and records are meant to change, and a compiled program holds the names of its sources."""


def is_file(path: str | os.PathLike[str]) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)  # noqa: PTH113 (pathlib raises on a name too long)


def is_input(path: Path) -> bool:
    return is_file(path) and not _NO_INPUT.search(path.name)


def files_used_by(programs: Iterable[Path], folder: Path) -> dict[Path, str]:
    """Those in the working `folder` or beside a program, each with its path from there. Scripts' are followed too."""
    found: dict[Path, str] = {}
    waiting = [(program, program.parent, True) for program in programs]
    for program, home, is_named in waiting:
        for base, name in _candidates(program, home, folder, is_named):
            if (path := base / name) not in found and path != program and (is_input(path) or _is_module(path)):
                found[path] = name
                waiting.append((path, base, False))
    return found


def module_files(module: str) -> Iterator[str]:
    """Those that may be run when a dotted name is imported."""
    parts = [part for part in module.split(".") if part]
    for length in range(1, len(parts) + 1):
        yield from (f"{'/'.join(parts[:length])}{ending}" for ending in (".py", "/__init__.py"))


def _is_module(path: Path) -> bool:
    return path.suffix == ".py" and is_file(path)


def _candidates(program: Path, home: Path, folder: Path, is_named: bool) -> Iterator[tuple[Path, str]]:
    is_script = program.suffix == ".py"
    if not (is_script or is_named or os.access(program, os.X_OK)) or program.stat().st_size > _MAX_SEARCHED:
        return
    data = program.read_bytes()
    package = program.relative_to(home).parts[:-1]
    words = {os.path.normpath(word.decode()) for word in set(_WORD.findall(data)) if b"." in word}
    names = sorted(
        word for word in words if not (word.startswith(("/", "\\", "..")) or (is_script and word.endswith(".py")))
    )
    yield from ((base, name) for base in dict.fromkeys((folder, home)) for name in names)
    yield from ((home, "/".join([*package, name])) for name in names if package)
    if is_script and len(data) < MAX_SOURCE_BYTES and (tree := parse(data, name=program.name)):
        for dots, module, _ in imported_by(mentions(tree)):
            inside = package[: len(package) - dots + 1] if dots else ()
            yield from ((home, name) for name in module_files(".".join([*inside, module])))
