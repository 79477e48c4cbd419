"""Agents from Python's callables: a class, a factory that takes a seed, or a function from a position to a move."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import Parameter, signature
from typing import Any

from colosseum_survival.agents.base import Agent
from colosseum_survival.rules import Move, Position

_POSITION_NAMES = ("position", "pos", "p", "board", "state")


def factory_for(given: Callable[..., Any]) -> Callable[[int], Agent]:
    """A function from a game's seed to an agent.

    `lambda x: ...` may be a factory or choose moves. Where its first parameter does not say, it is tried with a seed.
    """
    parameters = signature(given).parameters
    positional = [p for p in parameters.values() if p.kind <= p.VAR_POSITIONAL]
    required = [p for p in positional if p.default is p.empty and p.kind is not p.VAR_POSITIONAL]
    takes_seed = "seed" in parameters and parameters["seed"].kind is not Parameter.POSITIONAL_ONLY

    def make(seed: int) -> Agent:
        agent: Agent = given(seed=seed) if takes_seed else given(seed) if required else given()
        return agent

    if isinstance(getattr(given, "func", given), type) or not positional or _is_factory(positional[0], make):
        return make
    return lambda seed: _FunctionAgent(given, "seconds" in parameters, len(required) > 1)


def _is_factory(first: Parameter, make: Callable[[int], Agent]) -> bool:
    if first.name in _POSITION_NAMES or first.annotation in (Position, "Position"):
        return False
    if "seed" in first.name or first.annotation in (int, "int"):
        return True
    try:
        return hasattr(make(0), "choose")
    except (Exception, SystemExit):  # whatever else is wrong with it will be the fault of its first move
        return False


@dataclass
class _FunctionAgent:
    function: Callable[..., Move]
    names_seconds: bool
    needs_two: bool
    """A second parameter that is required gets the seconds, whatever its name."""

    def choose(self, position: Position, seconds: float | None = None) -> Move:
        if self.names_seconds:
            return self.function(position, seconds=seconds)
        return self.function(position, seconds) if self.needs_two else self.function(position)
