"""From a command's arguments to its entrants. A folder or a zip may be one agent, or a whole class."""

import functools
import os
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from colosseum_survival.arena.entrants import AgentLike, Entrant, entrant, entrant_at, path_of
from colosseum_survival.arena.files.bundle import Bundle
from colosseum_survival.arena.files.classes import Company, submissions_in
from colosseum_survival.arena.files.constants import split_constants
from colosseum_survival.arena.files.projects import bundle_of
from colosseum_survival.errors import InputError


def field_of(
    agents: Sequence[AgentLike],
    *,
    sandbox: bool = False,
    private: Collection[Path] = (),
    by_student: bool = True,
) -> Iterator[Entrant]:
    """A submission that can't be read is an entrant too, with its `problem`. A mistyped argument raises."""
    company = Company(len(agents) > 1, sum(path_of(agent) is not None for agent in agents) > 1)
    for agent in agents:
        if path := _plain_path(agent):
            whole = functools.partial(bundle_of, path)
            found = class_at(path, company, sandbox=sandbox, private=private, by_student=by_student)
            yield from found or [_submission(path, whole, sandbox, private)]
        else:
            yield entrant(agent, sandbox=sandbox, rivals=private)


def class_at(
    agent: AgentLike, company: Company, *, sandbox: bool, private: Collection[Path], by_student: bool = True
) -> list[Entrant]:
    """Empty if it is not a class. A zip that can't be opened is one entrant, with the reason."""
    if not (path := _plain_path(agent)):
        return []
    try:
        with submissions_in(path, company, by_student=by_student) as submissions:
            return [_submission(found.shown, found.bundle, sandbox, private) for found in submissions]
    except InputError as error:
        return [entrant_at(path, problem=str(error))]


def _plain_path(agent: AgentLike) -> Path | None:
    """Of a file or folder that is there, and has no constants after it."""
    if not isinstance(agent, str | os.PathLike) or split_constants(agent)[1]:
        return None
    return path if (path := path_of(agent)) and os.path.exists(path) else None  # noqa: PTH110


def _submission(shown: Path, read: Callable[..., Bundle], sandbox: bool, private: Collection[Path]) -> Entrant:
    try:
        return entrant_at(shown, read(confined=sandbox, rivals=private))
    except (InputError, OSError) as error:
        return entrant_at(shown, problem=getattr(error, "strerror", None) or str(error))
