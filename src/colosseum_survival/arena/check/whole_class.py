"""Checking many agents at once."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from multiprocessing.pool import ThreadPool
from typing import Any

from colosseum_survival.arena.check.checker import CheckResult, check_agent
from colosseum_survival.arena.entrants import AgentLike, Entrant, path_of
from colosseum_survival.arena.events.event import private_paths
from colosseum_survival.arena.events.submissions import class_at, field_of
from colosseum_survival.arena.events.workers import MAX_JOBS
from colosseum_survival.arena.files.classes import Company
from colosseum_survival.arena.files.names import distinct_names
from colosseum_survival.arena.files.projects import STUDENT_AGENT
from colosseum_survival.errors import whole_number


def check_class(
    agents: Sequence[AgentLike] | str | os.PathLike[str],
    *,
    jobs: int = 1,
    sandbox: bool = False,
    on_progress: Callable[[int, int], None] | None = None,
    **options: Any,
) -> list[CheckResult]:
    """Check every submission of a class. The arguments that are not listed here are those of `check_agent`.

    Args:
        agents: A class's folder or download, or a list of those and of single agents.
        jobs: How many agents to check at once.
        on_progress: Called with the number of agents that are done, and the number of all.

    Returns:
        A result for each, in order. A submission that can't be read has a `load` fault that says why.

    Raises:
        InputError: An argument is out of range, or there is no such path.
    """
    agents = [agents] if isinstance(agents, str | os.PathLike) else agents
    jobs, tell = whole_number("jobs", jobs, 1, MAX_JOBS), on_progress or (lambda done, total: None)
    field = list(field_of(agents, sandbox=sandbox, private=private_paths(agents, None, sandbox)))
    names = distinct_names([player.claim for player in field], {})
    field = [replace(player, name=name) for player, name in zip(field, names, strict=True)]
    results: list[CheckResult] = []
    with ThreadPool(jobs) as pool:  # its threads are daemons, so Ctrl-C does not wait for a move
        tell(0, len(field))
        for result in pool.imap(lambda player: check_agent(player, sandbox=sandbox, **options), field):
            results.append(result)
            tell(len(results), len(field))
    return results


def class_in(agent: str, *, sandbox: bool) -> list[Entrant]:
    """Empty unless the path is plainly a class, since one author's project may hold drafts."""
    found = class_at(agent, Company(True, True), sandbox=sandbox, private=private_paths([agent], None, sandbox))
    is_one = any(player.path == path_of(agent) or player.name == STUDENT_AGENT for player in found)
    return [] if is_one else found
