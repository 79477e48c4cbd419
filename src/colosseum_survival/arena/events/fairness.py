"""A game is scored only if each agent was itself in it, and failed for no reason of ours. Else the run stops."""

import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from colosseum_survival.arena.entrants import Entrant
from colosseum_survival.arena.files.mentions import is_input
from colosseum_survival.arena.records import Game
from colosseum_survival.errors import InputError

_MISSING = re.compile(r"(?m)^FileNotFoundError: .*'(?:/agent/)?([^']+)'$")


def require_fair(game: Game, entrants: Mapping[str, Entrant], named: Collection[Path]) -> None:
    """`named` has the paths that the user gave. A class's students are not among them, and can't stop its run."""
    for name in (game.a, game.b):
        entrants[name].require_unchanged()
    for fault in game.faults:
        agent = entrants[game.name(fault.player)]
        if agent.kind and fault.kind != "late":
            raise InputError(
                f"the built-in agent {agent.name} failed, so the game is not counted:\n{fault.detail.strip()}"
            )
        if agent.sandboxed and agent.path and (missing := _MISSING.search(fault.detail)):
            own = agent.path.resolve()
            if own in named and _is_data_beside(own, missing[1]):
                raise InputError(
                    f"{agent.name} needs {missing[1]}, which the sandbox hides, so the game is not counted: "
                    "name a folder that holds only its own files, which it opens by relative paths, "
                    "or give --no-sandbox (sandbox=False)"
                )


def _is_data_beside(agent: Path, name: str) -> bool:
    home = agent if agent.is_dir() else agent.parent
    path = Path(os.path.normpath(home / name))
    return path.suffix not in (".py", ".zip") and path.is_relative_to(home) and is_input(path)
