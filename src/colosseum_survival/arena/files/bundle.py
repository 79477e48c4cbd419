"""The files that make up a course agent, found by reading its source, never by running it.

A bundle is taken once, when a run starts. It is what is fingerprinted, copied for each game, shown in the sandbox
and sent to a cluster, so editing the original in mid-match changes nothing.
"""

from __future__ import annotations

import ast
import codecs
import glob
import hashlib
import os
import posixpath
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from colosseum_survival.arena.files.entries import Entry
from colosseum_survival.arena.files.source import imported_by, mentions, parse, read_source
from colosseum_survival.errors import InputError

MAX_BYTES = 100 * 2**20
SUPPLIED = ("store", "world", "ui", "simulator")
"""The course's modules that are ours even where a project has its own, which would import every agent in it."""
_MAX_NAME_BYTES, _MAX_PATH_BYTES = 255, 800
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*\0-\x1f]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)', re.IGNORECASE)

_Path = tuple[str, ...]


@dataclass(frozen=True)
class Bundle:
    files: dict[str, bytes] = field(repr=False)
    """By path from the project's folder, with forward slashes."""
    main: str
    registered_name: str | None = None
    """Which agent is meant, if the file registers several."""
    originals: dict[str, bytes] = field(default_factory=dict, repr=False)
    """The sources that were turned into UTF-8, as they were saved, which is how the course's Python gets them."""

    @cached_property
    def digest(self) -> str:
        """Changes when any file is edited, but not when the agent is renamed or its line ends are converted."""
        contents = sorted(hashlib.sha256(data.replace(b"\r\n", b"\n")).digest() for data in self.files.values())
        return hashlib.sha256(b"".join(contents)).hexdigest()[:16]

    def write_to(self, folder: Path) -> None:
        for name, data in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
            (folder / name).chmod(0o755)  # it may be a program that the agent runs


def gather(root: Entry, main: _Path, may_use: Callable[[Entry], bool]) -> tuple[Bundle, dict[_Path, Entry]]:
    """An agent's file, the modules in `root` that it imports, and the files there that any of them names.

    Also gives where each came from, the agent's own file first.
    """
    used: dict[_Path, Entry] = {}
    files, originals, total = {}, {}, 0
    if not _can_be_written(main):
        raise InputError(f"{main[-1]:.60} can't be the name of a file here: rename it")
    waiting = root.matching([glob.escape(part) for part in main])
    while waiting:
        path, entry = waiting.pop()
        if path in used or not _can_be_written(path):
            continue
        if (total := total + entry.size) > MAX_BYTES:
            raise InputError(f"with {entry.name}, the agent's files are over the limit of {MAX_BYTES // 2**20} MB")
        used[path], name = entry, "/".join(path)
        is_source = path == main or name.endswith(".py")
        files[name] = read_source(entry) if is_source else entry.read()
        if name.endswith(".py") and (saved := entry.read()).removeprefix(codecs.BOM_UTF8) != files[name]:
            originals[name] = saved
        if is_source and (tree := parse(files[name], name=entry.name)):
            found = dict(sorted(_used_by(tree, root, path[:-1], main[:-1]), key=lambda item: item[0], reverse=True))
            waiting += [(path, entry) for path, entry in found.items() if not entry.is_folder and may_use(entry)]
    if not used:
        raise InputError("it is not a file or a folder that can be read")
    return Bundle(dict(sorted(files.items())), "/".join(main), originals=originals), used


def _can_be_written(path: _Path) -> bool:
    """A zip may hold any name. Windows forbids some, and takes others for a drive or a device."""
    lengths = [len(name.encode(errors="replace")) for name in path]
    is_forbidden = os.name == "nt" and any(map(_NOT_ON_WINDOWS.search, path))
    return max(lengths) <= _MAX_NAME_BYTES and sum(lengths) <= _MAX_PATH_BYTES and not is_forbidden


def _used_by(tree: ast.Module, root: Entry, folder: _Path, home: _Path) -> Iterator[tuple[_Path, Entry]]:
    """What a module in `folder` may need. `home` is the folder of the agent's own file."""

    def at(base: _Path, pattern: str) -> list[tuple[_Path, Entry]]:
        parts = posixpath.normpath("/".join([*map(glob.escape, base), pattern])).split("/")
        return [] if parts[0] == ".." else root.matching([part for part in parts if part != "."])

    def module(base: _Path, parts: list[str], dots: int = 1) -> Iterator[tuple[_Path, Entry]]:
        for end in range(1, len(parts) + 1):
            package = "../" * (dots - 1) + glob.escape("/".join(parts[:end]))
            yield from at(base, f"{package}.py") + at(base, f"{package}/__init__.py")

    nodes = mentions(tree)
    patterns, bases = set(_path_patterns(nodes)), {(), home, folder}
    bases |= {path for base in bases for pattern in patterns for path, entry in at(base, pattern) if entry.is_folder}
    named = (found for base in bases for pattern in patterns for found in at(base, pattern))
    yield from ((path, entry) for path, entry in named if path and not path[-1].endswith((".py", ".jsonl")))
    for dots, name in {(dots, name) for dots, name, _ in imported_by(nodes)}:
        first, *rest = parts = name.split(".")
        if dots:
            yield from module(folder, parts, dots)
        elif first == "agents":
            for base in (("agents",), home):
                yield from module(base, rest)
        elif first and first not in sys.stdlib_module_names and first not in SUPPLIED:
            for base in bases:
                yield from module(base, parts)


def _path_patterns(nodes: list[ast.AST]) -> Iterator[str]:
    """Strings that may name a file, as glob patterns: `f"book{size}.json"` gives `book*.json`."""
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            pattern = glob.escape(node.value).replace("{}", "*").replace("%d", "*").replace("%s", "*")
        elif isinstance(node, ast.JoinedStr):
            pattern = "".join(glob.escape(str(v.value)) if isinstance(v, ast.Constant) else "*" for v in node.values)
        else:
            continue
        pattern = pattern.removeprefix("*/").lstrip("/")  # as after the name of the agent's folder
        is_definite = "*" not in pattern or (pattern.rpartition(".")[2].isalnum() and "." in pattern)
        if 0 < len(pattern) < 200 and pattern.isprintable() and is_definite and pattern.count("*") < 3:
            yield pattern
