"""From a tournament's arguments to its entrants. A folder or a zip may be one agent, or a whole class."""

import contextlib
import functools
import os
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from colosseum_survival.arena.entrants import AgentLike, Entrant, entrant, path_of
from colosseum_survival.arena.files import folders, projects
from colosseum_survival.arena.files.names import names_for
from colosseum_survival.errors import InputError

_OTHER_KINDS = (".7z", ".bz2", ".gz", ".ipynb", ".rar", ".tar", ".tgz", ".xz")


def field_of(
    agents: Sequence[AgentLike], *, sandbox: bool = False, private: Collection[Path] = ()
) -> Iterator[Entrant]:
    """A submission that can't be read is an entrant too, with its `problem`. A mistyped argument raises."""
    company = _Company(len(agents) > 1, sum(path_of(agent) is not None for agent in agents) > 1)
    for agent in agents:
        path = path_of(agent)
        if path is None or isinstance(agent, Entrant) or not os.path.exists(path):  # noqa: PTH110
            yield entrant(agent)
        else:
            yield from _entrants_at(path, company, functools.partial(_submission, sandbox=sandbox, private=private))


class _Company(NamedTuple):
    """What else was named beside a folder, which hints at what the folder is."""

    other_agents: bool
    other_paths: bool


def _entrants_at(path: Path, company: _Company, read: Callable[..., Entrant]) -> list[Entrant]:
    try:
        with folders.unzipped(path) if folders.is_zip(path) else contextlib.nullcontext(path) as folder:
            if folder.is_dir() and (entries := _class_in(folder, company)):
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


def _class_in(folder: Path, company: _Company) -> list[Path]:
    """The submissions in a folder; none if it is one agent's project."""
    entries = [entry for entry in sorted(folder.iterdir()) if _may_be_a_submission(entry)]
    names = {entry.name for entry in entries}
    if "agents" in names and (company.other_agents or names & {"simulator.py", "world.py"} or len(names) == 1):
        return []
    if len(entries) == 1:
        return _class_in(entries[0], company) if entries[0].is_dir() and not entries[0].is_symlink() else []
    if not company.other_agents:
        return entries
    agents = [entry for entry in entries if _holds_an_agent(entry)]
    are_drafts = f"{projects.STUDENT_AGENT}.py" in names and all(entry.suffix == ".py" for entry in agents)
    return entries if len(agents) > 1 and not (are_drafts and company.other_paths) else []


def _may_be_a_submission(entry: Path) -> bool:
    is_in_a_project = entry.absolute().parent.name == "agents" and entry.name in ("agent.py", "human_agent.py")
    if folders.is_litter(entry.name) or entry.name == "__init__.py" or is_in_a_project:
        return False
    return entry.is_dir() or entry.suffix.lower() in (".py", ".zip", *_OTHER_KINDS)


def _holds_an_agent(entry: Path) -> bool:
    try:
        if entry.is_dir():
            return any(map(_holds_an_agent, folders.files_in(entry)))
        return bool(projects.registered_names(entry)) if entry.suffix.lower() == ".py" else folders.is_zip(entry)
    except (InputError, OSError):
        return True
