"""From a command's arguments to its entrants. A folder or a zip may be one agent, or a whole class."""

import contextlib
import os
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from colosseum_survival.arena.entrants import AgentLike, Entrant, entrant, entrant_at, path_of
from colosseum_survival.arena.files.classes import Class, Company, Submission, holds_a_class, read_class, submission_at
from colosseum_survival.arena.files.constants import split_constants
from colosseum_survival.errors import InputError


class Field(NamedTuple):
    entrants: list[Entrant]
    unused: list[str]
    """The files of the classes that are nobody's."""


def field_of(agents: Sequence[AgentLike], *, sandbox: bool = False, private: Collection[Path] = ()) -> Field:
    """A submission that can't be read is an entrant too, with its `problem`. A mistyped argument raises.

    A file that is named beside its class plays for its student, if that student would be held back.
    """
    paths = [_plain_path(agent) for agent in agents]
    company = Company(len(agents) > 1, sum(path_of(agent) is not None for agent in agents) > 1)
    named = [path for path in paths if path]
    classes = {path: found for path in named if (found := _class_at(path, company, sandbox, private, named))}
    settled = {submission.chosen for found in classes.values() for submission in found.submissions}
    entrants: list[Entrant] = []
    for agent, path in zip(agents, paths, strict=True):
        if path and path in settled:
            continue
        if path and path in classes:
            entrants += map(_entrant, classes[path].submissions)
        elif path and os.path.exists(path):  # noqa: PTH110
            entrants.append(_one_at(path, sandbox, private))
        else:
            entrants.append(entrant(agent, sandbox=sandbox, rivals=private))
    return Field(entrants, [label for found in classes.values() for label in found.unused])


def is_a_class(agent: str) -> bool:
    """Whether a path is plainly one, since one author's folder may hold drafts."""
    path = _plain_path(agent)
    return bool(path and holds_a_class(path, Company(other_agents=True, other_paths=True)))


def _plain_path(agent: AgentLike) -> Path | None:
    """Of a course agent or a class, with no constants after it."""
    return path_of(agent) if isinstance(agent, str | os.PathLike) and not split_constants(agent)[1] else None


def _class_at(
    path: Path, company: Company, sandbox: bool, private: Collection[Path], chosen: Sequence[Path]
) -> Class | None:
    with contextlib.suppress(InputError):  # as one submission, it will be refused with the reason
        return read_class(path, company, confined=sandbox, rivals=private, chosen=chosen)
    return None


def _one_at(path: Path, sandbox: bool, private: Collection[Path]) -> Entrant:
    try:
        return _entrant(submission_at(path, confined=sandbox, rivals=private))
    except (InputError, OSError) as error:
        return entrant_at(path, problem=getattr(error, "strerror", None) or str(error))


def _entrant(found: Submission) -> Entrant:
    made = entrant_at(found.shown, found.bundle, problem=found.problem, account=found.account)
    return replace(made, spec=entrant_at(found.chosen).spec) if found.chosen else made
