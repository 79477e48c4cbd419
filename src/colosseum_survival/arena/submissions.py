"""From a tournament's arguments to its entrants. A folder or a zip may be one agent, or a whole class."""

import functools
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from colosseum_survival.arena import projects
from colosseum_survival.arena.entrants import AgentLike, Entrant, entrant, path_of
from colosseum_survival.arena.names import names_for
from colosseum_survival.errors import InputError

_OTHER_KINDS = (".7z", ".bz2", ".gz", ".ipynb", ".rar", ".tar", ".tgz", ".xz")


def field_of(
    agents: Sequence[AgentLike], *, sandbox: bool = False, private: Collection[Path] = ()
) -> Iterator[Entrant]:
    """A submission that can't be read is an entrant too, with its `problem`. A mistyped argument raises."""
    for agent in agents:
        path = path_of(agent)
        if path is None or isinstance(agent, Entrant) or not path.exists():
            yield entrant(agent)
        else:
            yield from _entrants_at(path, sandbox, private, is_whole_field=len(agents) == 1)


def _entrants_at(path: Path, sandbox: bool, private: Collection[Path], *, is_whole_field: bool) -> list[Entrant]:
    read = functools.partial(_submission, sandbox=sandbox, private=private)
    try:
        if path.is_dir() and (entries := _class_in(path, is_whole_field)):
            return [read(entry, entry, alone=True) for entry in entries]
        if projects.is_zip(path):
            with projects.unzipped(path) as folder:
                if entries := _class_in(folder, is_whole_field):
                    return [read(entry, path / entry.relative_to(folder), alone=True) for entry in entries]
    except (InputError, OSError):
        pass  # as one submission, it will be listed with the reason
    return [read(path, path, alone=False)]


def _submission(path: Path, shown: Path, *, alone: bool, sandbox: bool, private: Collection[Path]) -> Entrant:
    name = names_for(shown)[0]
    try:
        if path.suffix.lower() in _OTHER_KINDS and path.is_file():
            raise InputError(f"{path.suffix} files are not read: give a .py file, a folder or a zip")
        bundle = projects.bundle_of(path, confined=sandbox, alone=alone, rivals=private)
    except (InputError, OSError) as error:
        return Entrant(name, path=shown, problem=getattr(error, "strerror", None) or str(error))
    return Entrant(name, bundle=bundle, path=shown)


def _class_in(folder: Path, is_whole_field: bool) -> list[Path]:
    """The submissions in a folder; none if it is one agent's project."""
    entries = [entry for entry in sorted(folder.iterdir()) if _may_be_a_submission(entry)]
    names = {entry.name for entry in entries}
    if "agents" in names and (not is_whole_field or names & {"simulator.py", "world.py"} or len(names) == 1):
        return []
    if len(entries) == 1:
        return _class_in(entries[0], is_whole_field) if entries[0].is_dir() and not entries[0].is_symlink() else []
    if is_whole_field:
        return entries
    agents = [entry for entry in entries if _holds_an_agent(entry)]
    has_drafts = f"{projects.STUDENT_AGENT}.py" in names and all(entry.suffix == ".py" for entry in agents)
    return entries if len(agents) > 1 and not has_drafts else []


def _may_be_a_submission(entry: Path) -> bool:
    if projects.is_litter(entry.name) or entry.name == "__init__.py":
        return False
    return entry.is_dir() or entry.suffix.lower() in (".py", ".zip", *_OTHER_KINDS)


def _holds_an_agent(entry: Path) -> bool:
    try:
        if entry.is_dir():
            return any(map(_holds_an_agent, projects.files_in(entry)))
        return projects.is_zip(entry) or (entry.suffix.lower() == ".py" and b"register_agent" in entry.read_bytes())
    except (InputError, OSError):
        return True
