"""Finding the agent in what a student hands in: a file, a project's folder at any depth, or a zip of either."""

import ast
import os
import re
from collections.abc import Callable, Collection
from pathlib import Path

from colosseum_survival.arena.files.bundle import Bundle, gather
from colosseum_survival.arena.files.folders import DAMAGED, UNREAD_KINDS, files_in, is_zip, may_hold_code, unzipped
from colosseum_survival.arena.files.source import MAX_SOURCE_BYTES, called, parse, read_source
from colosseum_survival.errors import InputError
from colosseum_survival.text import abridged, decode

STUDENT_AGENT = "student_agent"
_COURSE_AGENTS = {"random_agent", "human_agent"}


def bundle_of(path: Path, *, confined: bool = False, alone: bool = False, rivals: Collection[Path] = ()) -> Bundle:
    """The agent at `path`.

    If `confined`, it gets nothing from outside its own submission, whatever it names or links to, and nothing from
    the paths in `rivals`. A file that is `alone` is a whole submission, and its neighbours are other people's.
    """
    path = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name and neighbours)
    if confined and alone and path.is_symlink():
        raise InputError("it is a link, which may lead to anyone's files")
    if is_zip(path):
        with unzipped(path) as folder:
            return _bundle_of_folder(folder, lambda file: True)
    if path.is_dir():
        return _bundle_of_folder(path, lambda file: not confined or _is_own(file, path, rivals))
    if not path.is_file():
        raise InputError("it is not a file or a folder")
    if path.suffix.lower() in UNREAD_KINDS:
        raise InputError(_why_unread(path))
    root = _project_root(path)

    def is_own_neighbour(file: Path) -> bool:
        if root == path.parent:
            return file.suffix == ".py" and not registered_names(file) and _is_own(file, root, rivals)
        return (file.suffix == ".py" or file.is_relative_to(root / "agents")) and _is_own(file, root, rivals)

    return gather(path, root, lambda file: not confined or (not alone and is_own_neighbour(file)))


def _bundle_of_folder(folder: Path, may_use: Callable[[Path], bool], zips_left: int = 2) -> Bundle:
    """A student may zip a project, and the portal zip that again."""
    main = find_agent_file(folder, in_a_zip=zips_left > 0)
    if not may_use(main):
        raise InputError(f"{main.name} is a link to a file outside the submission, or is another entrant")
    if is_zip(main):
        with unzipped(main) as inner:
            return _bundle_of_folder(inner, lambda file: True, zips_left - 1)
    root = _project_root(main)
    return gather(main, root if root == folder.parent or root.is_relative_to(folder) else folder, may_use)


def _is_own(file: Path, folder: Path, rivals: Collection[Path]) -> bool:
    real, home = file.resolve(), folder.resolve()
    others = (rival for rival in rivals if not home.is_relative_to(rival))
    return real.is_relative_to(home) and not any(map(real.is_relative_to, others))


def _project_root(main: Path) -> Path:
    """The folder that holds `agents/`, as in the course, or else the file's own."""
    return next((folder.parent for folder in main.parents[:2] if folder.name == "agents"), main.parent)


def find_agent_file(folder: Path, *, in_a_zip: bool) -> Path:
    """`student_agent.py`, else the file that registers that name or any, else the one zip or the one Python file."""
    files = files_in(folder)
    if damaged := [path for path in files if path.suffix == DAMAGED]:
        raise InputError(_why_unread(damaged[0]))
    sources = [path for path in files if path.suffix.lower() == ".py"]
    if named := [path for path in sources if path.stem.lower() == STUDENT_AGENT]:
        return _only(named, folder)
    names = {path: set(registered_names(path)) - _COURSE_AGENTS for path in sources}
    agents = [path for path in sources if STUDENT_AGENT in names[path]] or [path for path in sources if names[path]]
    if agents:
        return _only(agents, folder)
    archives = [path for path in files if in_a_zip and is_zip(path) and may_hold_code(path)]
    if len(archives or sources) == 1:
        return (archives or sources)[0]
    if unread := [path for path in files if path.suffix.lower() in UNREAD_KINDS]:
        raise InputError(_why_unread(unread[0]))
    listed = abridged([path.name for path in archives or files], 4)
    if archives:
        raise InputError(f"it holds {len(archives)} zips ({listed}): name one")
    others = f", only {listed}" if files else ""
    raise InputError(f"it holds no {STUDENT_AGENT}.py and no other file that registers an agent{others}")


def _why_unread(path: Path) -> str:
    if path.suffix == DAMAGED:
        return f"{path.stem} is damaged in the class's zip: download it again"
    return f"{path.name} can't be played, as {path.suffix} files are not read: give a .py file, a folder or a zip"


def _only(paths: list[Path], folder: Path) -> Path:
    """The one in `agents/`, nearest the top. A tie between files that differ is for the user to settle."""

    def remoteness(path: Path) -> tuple[bool, int]:
        return path.parent.name != "agents", len(path.parts)

    best = [path for path in paths if remoteness(path) == min(map(remoteness, paths))]
    if len({read_source(path) for path in best}) > 1:
        listed = abridged([path.relative_to(folder).as_posix() for path in best], 4)
        raise InputError(f"it holds {len(best)} agents ({listed}): name one file")
    return best[0]


def registered_names(path: Path) -> list[str]:
    """The names that a file gives to `register_agent`, as far as reading it can tell."""
    source = read_source(path) if path.stat().st_size < MAX_SOURCE_BYTES else b""
    if b"register_agent" not in source:
        return []
    if not (tree := parse(source)):  # it is still the agent that is meant, and loading it will say what is wrong
        return re.findall(r"""register_agent\(\s*["']([^"'\n]*)""", decode(source))
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and called(node) == "register_agent"]
    given = [value for call in calls for value in (*call.args, *(keyword.value for keyword in call.keywords))]
    return [str(value.value) if isinstance(value, ast.Constant) else ast.unparse(value) for value in given]


def find_registered(project: Path) -> dict[str, Path]:
    """The agents in a project's `agents/` folder, by registered name. Of two alike, the one named so wins."""
    found: dict[str, Path] = {}
    for path in files_in(project / "agents"):
        for name in registered_names(path) if path.suffix == ".py" else ():
            if name not in found or (path.stem == name and found[name].stem != name):
                found[name] = path
    return found
