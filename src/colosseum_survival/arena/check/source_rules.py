"""What each year of the course allows in an agent's source, judged by reading it."""

import ast
import sys
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from colosseum_survival.arena.files.bundle import SUPPLIED, Bundle
from colosseum_survival.arena.files.source import called, imports, parse

_ALLOWED_2023 = ("sys", "time", "numpy", "copy.deepcopy", "agents.agent", "store")
_PROJECT_2022 = {"agents", "constants", "utils", *SUPPLIED}
_SIMULATORS_OWN = {"matplotlib", "tqdm", "click"}
_AFTER_PYTHON_3_9 = {"bit_count", "pairwise", "batched", "cbrt", "tomllib"}


class Remark(NamedTuple):
    kind: str
    detail: str
    is_fault: bool = True


def read_remarks(bundle: Bundle, rules: int) -> Iterator[Remark]:
    own = {PurePosixPath(part).stem for name in bundle.files for part in name.split("/")}
    for name, source in bundle.files.items():
        if name != bundle.main and not name.endswith(".py"):
            yield Remark("files", f"it names the file {name}, and an agent may read no files", is_fault=False)
        elif (rules == 2022 or name == bundle.main) and (tree := parse(source)):
            yield from _imports(name, tree, rules, own)
            yield from _too_new(name, source, tree)


def _imports(file: str, tree: ast.Module, rules: int, own: set[str]) -> Iterator[Remark]:
    for dots, name, line in sorted(imports(tree), key=lambda found: found[2]):
        name = f"agents.{name}" if dots else name
        top, where = name.partition(".")[0], f"{file}, line {line}, imports {name}"
        if rules == 2023:
            if name != "copy" and not any(f"{name}.".startswith(f"{allowed}.") for allowed in _ALLOWED_2023):
                yield Remark("import", f"{where}: 2023 allows one file, with sys, time, numpy and copy.deepcopy")
        elif top in _SIMULATORS_OWN:
            yield Remark("import", f"{where}, which only the simulator is meant to use", is_fault=False)
        elif top not in {"numpy", *sys.stdlib_module_names, *_PROJECT_2022, *own}:
            yield Remark("import", f"{where}: 2022 allows no library but NumPy and Python's own")


def _too_new(file: str, source: bytes, tree: ast.Module) -> Iterator[Remark]:
    if not parse(source, (3, 9)):
        yield Remark("python", f"{file} has syntax, such as `match`, that the course's Python 3.9 can't read")
    defined = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    used = {called(call): call.lineno for call in calls} | {name: line for _, name, line in imports(tree)}
    for name in sorted(_AFTER_PYTHON_3_9.intersection(used) - defined):
        yield Remark("python", f"{file}, line {used[name]}, uses {name}, which Python 3.9 lacks", is_fault=False)
    if "open" in used and "open" not in defined:
        yield Remark("files", f"{file}, line {used['open']}, opens a file, which an agent may not", is_fault=False)
