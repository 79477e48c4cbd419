"""What makes a file a course agent, and which of its neighbours an agent that is named by its own file gets."""

import ast
import contextlib
import functools
import logging
import os
import re
from collections.abc import Collection
from pathlib import Path

from colosseum_survival.arena.files.bundle import Bundle, gather
from colosseum_survival.arena.files.entries import Entry, OnDisk
from colosseum_survival.arena.files.source import called, mentions, parse, read_source
from colosseum_survival.arena.files.work import ARCHIVES, Sought, project_root, why_unread
from colosseum_survival.errors import InputError
from colosseum_survival.text import abridged, decode, one_line

STUDENT_AGENT = "student_agent"
_COURSE_AGENTS = {"random_agent", "human_agent"}
_log = logging.getLogger(__name__)


def _rank(name: str, source: bytes) -> int | None:
    """The course plays `student_agent`, so an agent of another name is a baseline, unless there is no other."""
    if name.lower() == f"{STUDENT_AGENT}.py":
        return 0
    names = set(_registered_in(source))
    if STUDENT_AGENT in names or (not names and b"\nclass StudentAgent" in source):
        return 0
    return 1 if names - _COURSE_AGENTS else None


AGENT = Sought(f"{STUDENT_AGENT}.py and no other file that registers an agent", _rank, f"{STUDENT_AGENT}.py")


def bundle_of_file(path: Path, confined: bool, rivals: Collection[Path]) -> tuple[Bundle, list[Entry]]:
    """Also gives where its files lie. If `confined`, it gets no other agent, and nothing from the paths in `rivals`."""
    path = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name and neighbours)
    if path.name.lower().endswith((*ARCHIVES, ".ipynb")):
        raise InputError(why_unread(path.name))
    root, withheld = Path(*project_root(path.parts)), set[str]()

    def is_its_own(file: Entry) -> bool:
        if not confined:
            return os.access(file.disk, os.R_OK)
        if root == path.parent:
            is_a_part = file.name.endswith(".py") and not registered_names(file)
        else:
            is_a_part = file.name.endswith(".py") or file.disk.is_relative_to(root / "agents")
        return is_a_part and is_own(file.disk, root.resolve(), rivals)

    def may_use(file: Entry) -> bool:
        if not (is_allowed := is_its_own(file)) and confined and file.disk != path:
            withheld.add(file.label)
        return is_allowed

    bundle, used = gather(OnDisk.at(root), path.parts[len(root.parts) :], may_use)
    if withheld:
        remedy = "put its files in a folder of their own, or give --no-sandbox (sandbox=False)"
        _log.warning(one_line(f"note: the sandbox keeps {abridged(sorted(withheld), 4)} from {path.name}: {remedy}"))
    return bundle, list(used.values())


def is_own(file: Path, home: Path, rivals: Collection[Path]) -> bool:
    """Whether a file really lies in `home`, and in none of the rivals' paths but those that hold `home`."""
    real = file.resolve()
    return real.is_relative_to(home) and not any(real.is_relative_to(r) and not home.is_relative_to(r) for r in rivals)


def registered_names(file: Entry) -> tuple[str, ...]:
    """The names that a file gives to `register_agent`, as far as reading it can tell."""
    with contextlib.suppress(InputError):
        return _registered_in(read_source(file))
    return ()


def _registered_in(source: bytes) -> tuple[str, ...]:
    return _names_registered(source) if b"register_agent" in source else ()


@functools.lru_cache(maxsize=16)  # every student's project has the course's own agents
def _names_registered(source: bytes) -> tuple[str, ...]:
    if not (tree := parse(source)):  # it is still the agent that is meant, and loading it will say what is wrong
        return tuple(re.findall(r"""register_agent\(\s*["']([^"'\n]*)""", decode(source)))
    calls = [node for node in mentions(tree) if isinstance(node, ast.Call) and called(node) == "register_agent"]
    given = [value for call in calls for value in (*call.args, *(keyword.value for keyword in call.keywords))]
    return tuple(str(value.value) if isinstance(value, ast.Constant) else ast.unparse(value) for value in given)


def find_registered(project: Path) -> dict[str, Path]:
    """The agents in a project's `agents/` folder, by registered name. Of two alike, the one named so wins."""
    found: dict[str, Path] = {}
    for _, file in sorted(OnDisk.at(project / "agents").walk(), key=lambda item: len(item[0])):
        for name in registered_names(file) if file.name.endswith(".py") and not file.is_litter else ():
            if name not in found or (file.disk.stem == name and found[name].stem != name):
                found[name] = file.disk
    return found
