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
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from colosseum_survival.arena.files.source import imports, parse, read_source
from colosseum_survival.errors import InputError

MAX_BYTES = 100 * 2**20
SUPPLIED = ("store", "world", "ui", "simulator")
"""The course's modules that are ours even where a project has its own, which would import every agent in it."""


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


def gather(main: Path, root: Path, may_use: Callable[[Path], bool]) -> Bundle:
    """An agent's file, the modules under `root` that it imports, and the files there that any of them names."""
    files: dict[Path, bytes] = {}
    waiting, total = [main], 0
    while waiting:
        if (path := waiting.pop()) in files:
            continue
        if (total := total + path.stat().st_size) > MAX_BYTES:
            raise InputError(f"with {path.name}, the agent's files are over the limit of {MAX_BYTES // 2**20} MB")
        is_source = path == main or path.suffix == ".py"
        files[path] = read_source(path) if is_source else path.read_bytes()
        if is_source and (tree := parse(files[path], name=path.name)):
            found = {Path(os.path.normpath(used)) for used in _used_by(tree, path.parent, main.parent, root)}
            waiting += [used for used in found if used.is_relative_to(root) and _is_file(used) and may_use(used)]
    named = {path.relative_to(root).as_posix(): data for path, data in sorted(files.items())}
    saved = {name: (root / name).read_bytes() for name in named if name.endswith(".py")}
    originals = {name: data for name, data in saved.items() if data.removeprefix(codecs.BOM_UTF8) != named[name]}
    return Bundle(named, main.relative_to(root).as_posix(), originals=originals)


def _used_by(tree: ast.Module, folder: Path, home: Path, root: Path) -> Iterator[Path]:
    """Paths that a module in `folder` may need. `home` is the folder of the agent's own file."""
    patterns = set(_path_patterns(tree))
    bases = {root, home, folder}
    bases |= {path for path in _matches(bases, patterns) if path.is_dir()}
    yield from (path for path in _matches(bases, patterns) if path.suffix not in (".py", ".jsonl"))
    for dots, name, _ in imports(tree):
        first, *rest = parts = name.split(".")
        if dots:
            yield from _module_files(folder.joinpath(*[".."] * (dots - 1)), parts)
        elif first == "agents":
            for base in (root / "agents", home):
                yield from _module_files(base, rest)
        elif first not in sys.stdlib_module_names and first not in SUPPLIED:
            for base in bases:
                yield from _module_files(base, parts)


def _module_files(folder: Path, parts: list[str]) -> Iterator[Path]:
    for part in parts:
        yield folder / f"{part}.py"
        yield (folder := folder / part) / "__init__.py"


def _path_patterns(tree: ast.Module) -> Iterator[str]:
    """Strings that may name a file, as glob patterns: `f"book{size}.json"` gives `book*.json`."""
    for node in ast.walk(tree):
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


def _matches(bases: set[Path], patterns: set[str]) -> list[Path]:
    return [base / name for base in bases for pattern in patterns for name in glob.glob(pattern, root_dir=base)]  # noqa: PTH207


def _is_file(path: Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)  # noqa: PTH113 (pathlib raises on a name too long)
