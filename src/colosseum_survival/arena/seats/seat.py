"""A player's place in one game, as the referee sees it, and the seat of an agent in the referee's own process."""

import contextlib
import os
import traceback
from array import array
from collections.abc import Callable, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

import psutil

from colosseum_survival.agents import Agent
from colosseum_survival.arena.record_keys import FaultKind
from colosseum_survival.arena.seats import clock
from colosseum_survival.arena.seats.info import INFO_LINE, LAST_LINES, Info, overhearing, read_info, sound_info
from colosseum_survival.rules import Move, Position

MEGABYTE = 2**20


class Reply(NamedTuple):
    """What came of asking for a move: one that is not yet checked, or a fault."""

    move: Move | None = None
    seconds: float = 0.0
    fault: FaultKind | None = None
    detail: str = ""
    info: Info = MappingProxyType({})
    """The figures that the agent gave of its search, by name."""


class Seat(Protocol):
    """Nothing that an agent does makes these methods raise."""

    timed: bool
    memory: float
    """The peak so far, in megabytes."""

    def load(self) -> Reply:
        """Get the agent ready, off the clock."""
        ...

    def ask(self, position: Position, seconds: float) -> Reply: ...

    def close(self) -> None: ...


class LocalSeat:
    """A trusted agent, called directly. It can be late, but it can't be stopped, and its memory has no limit."""

    def __init__(self, make: Callable[[], Agent], seconds: float, *, timed: bool = True, prints: bool = False) -> None:
        """The agent is told that it has `seconds` at most, so that it leaves a long first move unused.

        If it `prints`, standard output is searched for its `info` lines.
        """
        self._prints = prints
        self._make, self._seconds = make, seconds
        self.timed, self.memory = timed, 0.0

    def load(self) -> Reply:
        try:
            self._agent = self._make()
        except (Exception, SystemExit):
            return Reply(fault="load", detail=traceback.format_exc())
        return Reply()

    def ask(self, position: Position, seconds: float) -> Reply:
        with overhearing() if self._prints else contextlib.nullcontext(()) as printed:
            reply = self._ask(position, seconds)
        if (own := getattr(self._agent, "info", None)) is None and not printed:
            return reply
        return reply._replace(info=read_info(INFO_LINE.findall("".join(printed))[-LAST_LINES:]) | sound_info(own))

    def _ask(self, position: Position, seconds: float) -> Reply:
        clock.keep_ticking()
        started = clock.now()
        try:
            answer = self._agent.choose(position, min(seconds, self._seconds) if self.timed else None)
        except (Exception, SystemExit):
            if not self.timed:  # a person who leaves has not crashed
                raise
            return Reply(None, clock.now() - started, "crash", traceback.format_exc())
        spent = clock.now() - started
        try:
            return Reply(Move.parse(answer) if isinstance(answer, str) else _as_move(answer), spent)
        except Exception:
            return Reply(None, spent, "illegal", f"it returned {_shown(answer)}, which is not a move")

    def close(self) -> None:
        self.memory = psutil.Process(os.getpid()).memory_info().rss / MEGABYTE
        self.__dict__.pop("_agent", None)


def _as_move(answer: Any) -> Move:
    row, col, side = answer
    numbers: Sequence[Any] = array("q", [row, col, side])  # refuses all but whole numbers of a sane size
    return Move(*numbers)


def _shown(answer: object) -> str:
    try:
        return f"{answer!r:.200}"
    except Exception:
        return f"an object of type {type(answer).__name__}"
