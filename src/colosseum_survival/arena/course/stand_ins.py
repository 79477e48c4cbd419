"""What agents import from the course's project, under the course's names."""

from __future__ import annotations

import contextlib
import logging
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .boards import SIDES, walk

AGENT_REGISTRY: dict[str, Any] = {}


class Course:
    """What differs between the years. The host sets the year before the agent is imported."""

    year = 2022

    @classmethod
    def sizes(cls) -> tuple[int, int]:
        """Its constants. The larger is never drawn."""
        return (5, 10) if cls.year == 2022 else (6, 12)

    @classmethod
    def wall_pairs(cls, size: int) -> int:
        return (size + 1) // 2 if cls.year == 2022 else size // 2 - 1


def register_agent(agent_name: str = "") -> Callable[[Any], Any]:
    """The last to take a name has it, so that a file can build on an older copy of itself."""

    def register(made: Any) -> Any:
        AGENT_REGISTRY[agent_name] = made
        return made

    return register


class Agent:
    def __init__(self) -> None:
        self.name = "DummyAgent"
        self.autoplay = Course.year == 2023

    def __str__(self) -> str:
        return self.name

    def step(self, chess_board: Any, my_pos: Any, adv_pos: Any, max_step: int) -> Any:
        return None


class RandomAgent(Agent):
    def __init__(self) -> None:
        self.name = "RandomAgent"
        self.autoplay = True

    def step(self, chess_board: Any, my_pos: Any, adv_pos: Any, max_step: int) -> Any:
        return walk(chess_board, my_pos, adv_pos, max_step)


class HumanAgent(Agent):
    """Only a name to import: an agent has no keyboard."""


AGENT_REGISTRY.update(random_agent=RandomAgent, human_agent=HumanAgent)


def constants() -> dict[str, Any]:
    names: dict[str, Any] = {"AGENT_NOT_FOUND_MSG": "No such agent."}
    names["MIN_BOARD_SIZE"], names["MAX_BOARD_SIZE"] = Course.sizes()
    for side, name in enumerate(SIDES):
        names |= {f"DIRECTION_{name.upper()}": side, f"DIRECTION_{name.upper()}_NAME": name}
    for number, (name, colour) in enumerate([("A", "tab:blue"), ("B", "tab:brown")], 1):
        names |= {f"PLAYER_{number}_ID": number - 1, f"PLAYER_{number}_NAME": name, f"PLAYER_{number}_COLOR": colour}
    return names


@contextlib.contextmanager
def all_logging_disabled(highest_level: int = logging.CRITICAL) -> Iterator[None]:
    before = logging.root.manager.disable
    logging.disable(highest_level)
    try:
        yield
    finally:
        logging.disable(before)


class Unseen:
    """Stands for a window or a progress bar: it takes any call, and shows nothing."""

    def __init__(self, iterable: Any = (), *more: Any, **options: Any) -> None:
        self._iterable: Iterable[Any] = iterable

    def __iter__(self) -> Iterator[Any]:
        return iter(self._iterable)

    def __enter__(self) -> Unseen:
        return self

    def __exit__(self, *exception: object) -> None:
        return None

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *arguments, **options: None
