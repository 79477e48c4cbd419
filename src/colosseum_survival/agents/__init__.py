"""The players by name, all with one interface."""

from colosseum_survival.agents.base import Agent
from colosseum_survival.agents.registry import BUILT_IN, is_built_in, make_agent

__all__ = ["BUILT_IN", "Agent", "is_built_in", "make_agent"]
