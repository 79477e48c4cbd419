"""Finding the agent in what a student hands in: a file, a project's folder at any depth, or a zip of either."""

import ast
import contextlib
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath

from colosseum_survival.arena.bundle import MAX_BYTES, Bundle, called, gather, parse, read_source
from colosseum_survival.errors import InputError

STUDENT_AGENT = "student_agent"
_COURSE_AGENTS = {"random_agent", "human_agent"}
_LITTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "venv", "Thumbs.db", "desktop.ini"}
_MAX_DEPTH = 8
_MAX_FILES = 20_000


def bundle_of(path: Path, *, confined: bool = False, rivals: Collection[Path] = ()) -> Bundle:
    """The agent at `path`. If `confined`, it gets nothing from outside its own submission, and nothing of `rivals`."""
    path = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name and neighbours)
    if is_zip(path):
        with _unzipped(path) as folder:
            return bundle_of(folder)
    if not path.is_dir():
        root = _project_root(path)
        is_alone = confined and root == path.parent
        return gather(path, root, may_use=lambda used: not confined or (not is_alone and _is_own(used, root, rivals)))
    if (main := find_agent_file(path)) is None:
        archives = [file for file in _files(path) if is_zip(file)]
        if len(archives) != 1:
            raise InputError(f"it holds no {STUDENT_AGENT}.py, and no other file that registers an agent")
        main = archives[0]
    if confined and not _is_own(main, path, ()):
        raise InputError(f"{main.name} is a link to a file outside the submission")
    if is_zip(main):
        return bundle_of(main)
    root = _project_root(main)
    if root not in (path, *path.parents[:1]) and not root.is_relative_to(path):
        root = path
    return gather(main, root, may_use=lambda used: not confined or _is_own(used, path, rivals))


def _is_own(file: Path, folder: Path, rivals: Collection[Path]) -> bool:
    real = file.resolve()
    others = (rival for rival in rivals if not folder.resolve().is_relative_to(rival))
    return real.is_relative_to(folder.resolve()) and not any(map(real.is_relative_to, others))


def _project_root(main: Path) -> Path:
    """The folder that holds `agents/`, as in the course, or else the file's own."""
    return next((folder.parent for folder in main.parents[:2] if folder.name == "agents"), main.parent)


def find_agent_file(folder: Path) -> Path | None:
    """`student_agent.py`, else the file that registers that name, else the one file that registers any."""
    sources = [path for path in _files(folder) if path.suffix.lower() == ".py"]
    if named := [path for path in sources if path.stem.lower() == STUDENT_AGENT]:
        return _only(named, folder)
    names = {path: set(registered_names(path)) - _COURSE_AGENTS for path in sources}
    agents = [path for path in sources if STUDENT_AGENT in names[path]] or [path for path in sources if names[path]]
    if agents:
        return _only(agents, folder)
    return sources[0] if len(sources) == 1 else None


def _only(paths: list[Path], folder: Path) -> Path:
    """The one in `agents/`, nearest the top. A tie between files that differ is for the user to settle."""

    def remoteness(path: Path) -> tuple[bool, int]:
        return path.parent.name != "agents", len(path.parts)

    best = [path for path in paths if remoteness(path) == min(map(remoteness, paths))]
    if len({read_source(path) for path in best}) > 1:
        listed = ", ".join(path.relative_to(folder).as_posix() for path in best[:4]) + ", ..." * (len(best) > 4)
        raise InputError(f"it holds {len(best)} agents ({listed}): name one file")
    return best[0]


def registered_names(path: Path) -> list[str]:
    """The names that a file gives to `register_agent`, as far as reading it can tell."""
    source = read_source(path)
    if b"register_agent" not in source or not (tree := parse(source)):
        return []
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and called(node) == "register_agent"]
    given = [value for call in calls for value in (*call.args, *(keyword.value for keyword in call.keywords))]
    return [str(value.value) if isinstance(value, ast.Constant) else ast.unparse(value) for value in given]


def find_registered(project: Path) -> dict[str, Path]:
    """The agents in a project's `agents/` folder, by registered name. Of two alike, the one named so wins."""
    found: dict[str, Path] = {}
    for path in _files(project / "agents"):
        for name in registered_names(path) if path.suffix == ".py" else ():
            if name not in found or (path.stem == name != found[name].stem):
                found[name] = path
    return found


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def is_litter(name: str) -> bool:
    """Whether a file or folder of this name was left by a tool, rather than written by a student."""
    return name.startswith(".") or name in _LITTER


def _files(top: Path) -> list[Path]:
    found: list[Path] = []
    for folder, folders, names in os.walk(top):
        is_deep = len(Path(folder).relative_to(top).parts) >= _MAX_DEPTH
        folders[:] = [] if is_deep else sorted(name for name in folders if not is_litter(name))
        found += (path for name in sorted(names) if not is_litter(name) and (path := Path(folder, name)).is_file())
        if len(found) > _MAX_FILES:
            raise InputError(f"it holds more than {_MAX_FILES:,} files: name the agent's own file")
    return found


@contextlib.contextmanager
def _unzipped(path: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="colosseum-zip-") as scratch:
        folder = Path(scratch, "submission")
        folder.mkdir()
        try:
            _extract(path, folder)
            if len(inner := _files(folder)) == 1 and is_zip(inner[0]):  # zipped by the student, and again by the portal
                _extract(inner[0], folder)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, UnicodeError) as error:
            raise InputError(f"it can't be unzipped: {error}") from None
        for archive in filter(is_zip, _files(folder)):
            archive.unlink()
        yield folder


def _extract(path: Path, folder: Path) -> None:
    """Plain files only, and only below `folder`, whatever their names say."""
    with zipfile.ZipFile(path) as archive:
        parts = {member: PurePosixPath(member.filename.replace("\\", "/")).parts for member in archive.infolist()}
        wanted = [m for m, names in parts.items() if not m.filename.endswith(("/", "\\")) and _is_plain(names)]
        if len(wanted) > _MAX_FILES or sum(member.file_size for member in wanted) > MAX_BYTES:
            raise InputError(f"unzipped, it is over the limit of {MAX_BYTES // 2**20} MB or {_MAX_FILES:,} files")
        for member in wanted:
            target = folder.joinpath(*parts[member])
            target.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(member) as source, target.open("wb") as copy:
                shutil.copyfileobj(source, copy)


def _is_plain(names: tuple[str, ...]) -> bool:
    return bool(names) and not names[0].startswith("/") and not any(map(is_litter, names))
