"""The course's modules that an agent may import, and the names in each."""

from __future__ import annotations

import logging
import types
from collections.abc import Callable
from typing import Any

import numpy as np

from .stand_ins import (
    AGENT_REGISTRY,
    Agent,
    HumanAgent,
    RandomAgent,
    Unseen,
    all_logging_disabled,
    constants,
    register_agent,
)
from .world import World


def _world() -> dict[str, Any]:
    agents = {"Agent": Agent, "RandomAgent": RandomAgent, "HumanAgent": HumanAgent, "AGENT_REGISTRY": AGENT_REGISTRY}
    return constants() | agents | {"World": World, "UIEngine": Unseen, "np": np, "logger": logging.getLogger("world")}


MODULES: dict[str, Callable[[], dict[str, Any]]] = {
    "agents.agent": lambda: {"Agent": Agent},
    "agents.human_agent": lambda: {"HumanAgent": HumanAgent},
    "agents.random_agent": lambda: {"RandomAgent": RandomAgent},
    "constants": constants,
    "simulator": lambda: _world() | {"Simulator": Unseen},
    "store": lambda: {"AGENT_REGISTRY": AGENT_REGISTRY, "register_agent": register_agent},
    "tqdm": lambda: {"tqdm": Unseen, "trange": lambda *bounds, **options: Unseen(range(*bounds))},
    "ui": lambda: constants() | {"UIEngine": Unseen},
    "utils": lambda: {"all_logging_disabled": all_logging_disabled},
    "world": _world,
}


def make_module(name: str) -> types.ModuleType:
    module = types.ModuleType(name)
    vars(module).update(MODULES[name]())
    return module
