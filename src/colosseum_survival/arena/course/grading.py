"""Importing an agent's file as the graders' `python simulator.py --player_2 student_agent --autoplay` does.

There `simulator` imports `world`, which imports `agents`, which imports the class `StudentAgent` from
agents/student_agent.py. Only the project's own folder is on the search path, and the base class is the course's,
whatever the author did to their copy of it.
"""

from __future__ import annotations

import copy
import sys
import traceback
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from . import modules
from .loader import NoAgentError, import_file, playable
from .stand_ins import AGENT_REGISTRY, Course, register_agent


def load(file: Path) -> Any:
    """The class that the graders would play."""
    sys.modules["agents.agent"] = vars(sys.modules["agents"])["agent"] = modules.make_module("agents.agent")
    vars(sys.modules["store"])["register_agent"] = _register_once
    world = sys.modules["world"] = types.ModuleType("world")
    vars(world).update(np=np, deepcopy=copy.deepcopy, traceback=traceback, __getattr__=_not_yet)
    simulator, modules.MODULES["simulator"] = modules.MODULES["simulator"], _simulator_too_early
    module = import_file(file, "agents.student_agent")
    modules.MODULES["simulator"] = simulator
    del vars(world)["__getattr__"]
    vars(world).update(modules.MODULES["world"]())
    if not hasattr(module, "StudentAgent"):
        raise NoAgentError("it has no class StudentAgent, which agents/__init__.py imports by that name")
    vars(sys.modules["agents"]).update(student_agent=module, StudentAgent=module.StudentAgent)
    if "student_agent" not in AGENT_REGISTRY:
        raise NoAgentError('it registers no "student_agent": write @register_agent("student_agent") above its class')
    return playable(AGENT_REGISTRY["student_agent"])


def require_autoplay(agent: Any) -> None:
    if not getattr(agent, "autoplay", False):
        is_inherited = Course.year == 2022 and hasattr(agent, "autoplay")
        other_year = ", or give --rules 2023 if it is of that year, whose base class does so" * is_inherited
        raise NoAgentError(f"--autoplay refuses it: set self.autoplay = True in its __init__{other_year}")


def _register_once(agent_name: str = "") -> Callable[[Any], Any]:
    def register(made: Any) -> Any:
        replaces_a_stand_in = getattr(made, "__module__", None) in ("agents.random_agent", "agents.human_agent")
        if agent_name in AGENT_REGISTRY and not replaces_a_stand_in:
            raise AssertionError(f"{agent_name!r} is registered twice")
        return register_agent(agent_name)(made)

    return register


def _circular(what: str) -> ImportError:
    return ImportError(f"{what} is a circular import here, since world.py is still importing the agents")


def _not_yet(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    raise _circular(f"world.{name}")


def _simulator_too_early() -> dict[str, Any]:
    raise _circular("simulator")
