"""From a name with options, such as `engine:time=0.1,threads=2`, to an agent."""

import difflib
import inspect
from collections.abc import Iterable
from operator import index
from pathlib import Path
from pkgutil import resolve_name
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from colosseum_survival.agents.base import Agent
from colosseum_survival.errors import InputError
from colosseum_survival.rules.errors import quoted

# A class is imported when it is asked for, so that `random` never waits for Numba. Each takes a seed, and
# its keyword-only parameters are its options, read from text by their annotations.
BUILT_IN = {
    "engine": "engine_agent.EngineAgent",
    "human": "human.HumanAgent",
    "mcts": "mcts.MctsAgent",
    "minimax": "minimax.MinimaxAgent",
    "mirror": "mirror.MirrorAgent",
    "portable": "portable_agent.PortableAgent",
    "random": "random_agent.RandomAgent",
}
_SWITCHES = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(("off", "false", "no", "0"), False)


def is_built_in(spec: str) -> bool:
    """Whether this names one of our agents, whatever its options, rather than a file."""
    return _name(spec) in BUILT_IN


def make_agent(spec: str, seed: int | None = None) -> Agent:
    """Make a built-in agent, for one game.

    Args:
        spec: Its name and options, such as "engine:time=0.1,threads=2". `BUILT_IN` has the names.
        seed: The source of all its randomness. By default it is new.

    Returns:
        An `Agent`, whose `choose(position)` gives a move.

    Raises:
        InputError: The name or an option is unknown, or a value is out of range.
    """
    name, agent_class = _name(spec), _class_of(spec)
    try:
        agent: Agent = agent_class(None if seed is None else index(seed), **options_for(agent_class, spec))
    except InputError as error:
        options = {option: option for option in inspect.signature(agent_class).parameters}  # which are no flags
        raise InputError(f"agent {name}: {error.message_with(options)}") from None
    return agent


def options_of(spec: str) -> dict[str, Any]:
    """The options in the spec of a built-in agent, each as its own type."""
    return options_for(_class_of(spec), spec)


def _class_of(spec: str) -> Any:
    if (name := _name(spec)) not in BUILT_IN:
        raise InputError(f"no built-in agent is called {quoted(name)}: {_suggest(name, BUILT_IN)}")
    return resolve_name(f"{__package__}.{BUILT_IN[name]}")


def options_for(agent_class: type, spec: str) -> dict[str, Any]:
    """The options in a spec, as keyword arguments for a class."""
    parameters = inspect.signature(agent_class, eval_str=True).parameters.values()
    types = {p.name: p.annotation for p in parameters if p.kind is p.KEYWORD_ONLY}
    return _read_options(spec.partition(":")[2], types)


def _name(spec: str) -> str:
    return spec.partition(":")[0].strip().lower()


def _read_options(text: str, types: dict[str, Any]) -> dict[str, Any]:
    options = {}
    for item in filter(str.strip, text.split(",")):
        key, _, value = (part.strip() for part in item.partition("="))
        key = key.lower()
        if key not in types:
            raise InputError(f"it has no option {quoted(key)}: {_suggest(key, types) if types else 'it takes none'}")
        if not value:
            raise InputError(f"{key} needs a value, written {key}=VALUE")
        if key in options:
            raise InputError(f"{key} is given twice")
        options[key] = _convert(key, value, types[key])
    return options


def _convert(key: str, value: str, kind: Any) -> Any:
    """Of a union, such as `float | None`, text is read as the first member."""
    if get_origin(kind) in (Union, UnionType):
        kind = next(member for member in get_args(kind) if member is not NoneType)
    if kind is Path:
        return Path(value)
    value = value.lower()
    if get_origin(kind) is Literal:
        if value not in get_args(kind):
            raise InputError(f"{key} can't be {quoted(value)}: {_suggest(value, get_args(kind))}")
        return value
    try:
        return _SWITCHES[value] if kind is bool else kind(value)
    except (KeyError, ValueError):
        wanted = {bool: "on or off", int: "a whole number"}.get(kind, "a number")
        raise InputError(f"{key} must be {wanted}, not {quoted(value)}") from None


def _suggest(word: str, choices: Iterable[str]) -> str:
    names = list(choices)
    close = difflib.get_close_matches(word, names, n=1)
    return (f"did you mean {close[0]}? " if close else "") + f"choose from {', '.join(names)}"
