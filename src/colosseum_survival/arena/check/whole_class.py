"""Checking many agents at once."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from multiprocessing.pool import ThreadPool
from typing import Any

from colosseum_survival.arena.check.checker import CheckResult, check_agent
from colosseum_survival.arena.entrants import AgentLike
from colosseum_survival.arena.events.event import private_paths
from colosseum_survival.arena.events.submissions import field_of
from colosseum_survival.arena.events.workers import MAX_JOBS
from colosseum_survival.arena.files.names import distinct_names
from colosseum_survival.errors import whole_number


def check_class(
    agents: Sequence[AgentLike] | str | os.PathLike[str],
    *,
    jobs: int = 1,
    sandbox: bool | None = None,
    on_progress: Callable[[int, int], None] | None = None,
    **options: Any,
) -> list[CheckResult]:
    """Check every submission of a class. The arguments that are not listed here are those of `check_agent`.

    Args:
        agents: A class's folder or download, or a list of those and of single agents.
        jobs: How many agents to check at once.
        sandbox: By default every course agent and UGI program is sandboxed. False runs them with your own rights.
        on_progress: Called with the number of agents that are done, and the number of all.

    Returns:
        A result for each, in order. A submission that can't be read has a `load` fault that says why.

    Raises:
        InputError: An argument is out of range, there is no such path, or the sandbox can't run.
    """
    agents = [agents] if isinstance(agents, str | os.PathLike) else agents
    jobs, tell = whole_number("jobs", jobs, 1, MAX_JOBS), on_progress or (lambda done, total: None)
    sandbox = sandbox is not False
    field = field_of(agents, sandbox=sandbox, private=private_paths(agents, None, sandbox)).entrants
    names = distinct_names([player.claim for player in field], {})
    field = [replace(player, name=name) for player, name in zip(field, names, strict=True)]
    results: list[CheckResult] = []
    with ThreadPool(jobs) as pool:  # its threads are daemons, so Ctrl-C does not wait for a move
        tell(0, len(field))
        for result in pool.imap(lambda player: check_agent(player, sandbox=sandbox, **options), field):
            results.append(result)
            tell(len(results), len(field))
    return results
