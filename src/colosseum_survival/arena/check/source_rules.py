"""What each year of the course allows in an agent's source, judged by reading it."""

import ast
import sys
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from colosseum_survival.arena.check.versions import Names, too_new, unguarded
from colosseum_survival.arena.course.legacy import OLD_NUMPY_NAMES
from colosseum_survival.arena.files.bundle import SUPPLIED, Bundle
from colosseum_survival.arena.files.source import called, imported_by, parse
from colosseum_survival.text import abridged

_ALLOWED_2023 = ("sys", "time", "numpy", "copy.deepcopy", "agents.agent", "store")
_PROJECT_2022 = {"agents", "constants", "utils", *SUPPLIED}
_SIMULATORS_OWN = {"matplotlib", "tqdm", "click"}
_ALLOWED_FALL_2022 = ("sys", "agents.agent", "store")
_GONE_FROM_NUMPY = {f"numpy.{name}" for name in OLD_NUMPY_NAMES - {"bool", "long"}}  # those two came back


class Remark(NamedTuple):
    kind: str
    detail: str
    is_fault: bool = True


def read_remarks(bundle: Bundle, rules: int) -> Iterator[Remark]:
    own = {PurePosixPath(part).stem for name in bundle.files for part in name.split("/")}
    if rules == 2022 and b"self.autoplay = True" in bundle.files.get("agents/agent.py", b""):
        detail = "its agents/agent.py is like that of 2023, whose limits are stricter: if so, give --rules 2023"
        yield Remark("course", detail, is_fault=False)
    for name, source in bundle.files.items():
        if name != bundle.main and not name.endswith(".py"):
            yield Remark("files", f"it names the file {name}, and an agent may read no files", is_fault=False)
        elif (rules == 2022 or name == bundle.main) and (tree := parse(source)):
            yield from _imports(name, tree, rules, own)
            yield from _too_new(name, source, tree)
            yield from _files_opened(name, tree)
            if name == bundle.main:
                yield from _fall_2022(tree) if rules == 2022 else _too_old(name, tree)


def _imports(file: str, tree: ast.Module, rules: int, own: set[str]) -> Iterator[Remark]:
    for dots, name, line in sorted(imported_by(ast.walk(tree)), key=lambda found: found[2]):
        name = f"agents.{name}" if dots else name
        top, where = name.partition(".")[0], f"{file}, line {line}, imports {name}"
        if rules == 2023:
            if name != "copy" and not _is_among(name, _ALLOWED_2023):
                yield Remark("import", f"{where}: 2023 allows one file, with sys, time, numpy and copy.deepcopy")
        elif top in _SIMULATORS_OWN:
            yield Remark("import", f"{where}, which only the simulator is meant to use", is_fault=False)
        elif top not in {"numpy", *sys.stdlib_module_names, *_PROJECT_2022, *own}:
            yield Remark("import", f"{where}: 2022 allows no library but NumPy and Python's own")


def _is_among(name: str, allowed: tuple[str, ...]) -> bool:
    return any(f"{name}.".startswith(f"{module}.") for module in allowed)


def _fall_2022(tree: ast.Module) -> Iterator[Remark]:
    names = (f"agents.{name}" if dots else name for dots, name, _ in imported_by(ast.walk(tree)))
    if more := sorted({name.partition(".")[0] for name in names if not _is_among(name, _ALLOWED_FALL_2022)}):
        detail = f"Fall 2022 allowed one file, and no import but sys and the template's. It imports {abridged(more, 6)}"
        yield Remark("import", detail, is_fault=False)


def _too_new(file: str, source: bytes, tree: ast.Module) -> Iterator[Remark]:
    if not parse(source, (3, 9)):
        yield Remark("python", f"{file} has syntax, such as `match`, that the course's Python 3.9 can't read")
    first_lines = {name: line for line, name in sorted(too_new(tree), reverse=True)}
    for name, line in reversed(first_lines.items()):
        version = "NumPy 1.22" if name.startswith("numpy") else "Python 3.9"
        yield Remark("python", f"{file}, line {line}, uses {name}, which the course's {version} lacks")


def _too_old(file: str, tree: ast.Module) -> Iterator[Remark]:
    names = Names(tree)
    used = [node for node in unguarded(tree) if isinstance(node, ast.Attribute)]
    gone = {node.attr for node in used if names.of(node) in _GONE_FROM_NUMPY or node.attr in ("tostring", "itemset")}
    if gone:
        detail = f"{file} uses {', '.join(sorted(gone))}, gone from today's NumPy, and 2023 allows any from 1.22.2"
        yield Remark("python", detail, is_fault=False)


def _files_opened(file: str, tree: ast.Module) -> Iterator[Remark]:
    lines = [node.lineno for node in ast.walk(tree) if isinstance(node, ast.Call) and called(node) == "open"]
    if lines and "open" not in Names(tree).own:
        yield Remark("files", f"{file}, line {min(lines)}, opens a file, which an agent may not", is_fault=False)
