"""The conditions of a game: the year's rules, the clock, the memory limit and what a fault costs."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real

from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.rules import MAX_SIZE, MIN_SIZE
from colosseum_survival.rules.errors import quoted

COURSE_SIZES = tuple(range(6, 13))
_FIRST_TIME_2022 = 30.0


@dataclass(frozen=True)
class Limits:
    """The conditions of a game, in seconds and megabytes.

    Args:
        rules: The year whose starts and limits apply, 2022 or 2023.
        time: The time for a move.
        first_time: The time for each side's first move. By default it is 30 in 2022, and `time` in 2023.
        memory: The most that a course agent may hold.
        on_fault: What a late, illegal or crashed move costs: "random" plays a random walk instead, "forfeit" loses.
        grace: How long after its limit a move is still only late. After that, the agent hangs.
        load_time: The time to import and construct an agent, which is off the clock.

    Raises:
        InputError: An argument is out of range.
    """

    rules: int = 2022
    time: float = 2.0
    first_time: float = None  # type: ignore[assignment]  # it is a number once the limits are made
    memory: float = 500.0
    on_fault: str = "random"
    grace: float = 5.0
    load_time: float = 60.0

    def __post_init__(self) -> None:
        settle = functools.partial(object.__setattr__, self)
        if self.rules not in (2022, 2023):
            raise InputError(f"`rules` must be 2022 or 2023, not {self.rules!r}")
        settle("rules", int(self.rules))
        settle("on_fault", str(self.on_fault).strip().lower())
        if self.on_fault not in ("random", "forfeit"):
            raise InputError(f"`on_fault` must be random or forfeit, not {quoted(self.on_fault)}")
        if self.first_time is None:
            settle("first_time", _FIRST_TIME_2022 if self.rules == 2022 else self.time)
        for name in ("time", "first_time", "memory", "grace", "load_time"):
            if not (isinstance(value := getattr(self, name), Real) and 0 < float(value) < math.inf):
                raise InputError(f"`{name}` must be a number above 0, not {value!r}")
            settle(name, float(value))  # a record can't hold NumPy's numbers

    @classmethod
    def of(
        cls,
        rules: int = 2022,
        *,
        time: float | None = None,
        first_time: float | None = None,
        memory: float | None = None,
        on_fault: str = "random",
        grace: float | None = None,
        load_time: float | None = None,
    ) -> Limits:
        """Limits as the command line reads them: None takes the default, and `time` alone sets `first_time` too."""
        first_time = time if first_time is None else first_time
        given = {"time": time, "first_time": first_time, "memory": memory, "grace": grace, "load_time": load_time}
        numbers = {name: value for name, value in given.items() if value is not None}
        return cls(rules=rules, on_fault=on_fault, **numbers)

    def seconds(self, ply: int) -> float:
        """The time for a move. Plies 0 and 1 are each side's first."""
        return self.first_time if ply < 2 else self.time


def read_sizes(sizes: str | int | Iterable[int], name: str = "sizes") -> tuple[int, ...]:
    """Board sizes in the order given, from numbers or from text such as `6`, `6,8` or `6-12`."""
    return read_numbers(name, sizes, MIN_SIZE, MAX_SIZE)


def read_numbers(name: str, given: str | int | Iterable[int], low: int, high: int) -> tuple[int, ...]:
    """The argument `name`: one number from `low` to `high`, several, or a text that lists numbers and ranges."""
    advice = f"write {low}, {low},{high} or {low}-{high}"
    numbers: list[int] = []
    if isinstance(given, str):
        text = re.sub(r"\s*(?:[-‐‑–—−]|\.\.)\s*", "-", given.strip("\ufeff\"' \t\r\n"))
        for item in re.findall(r"[^\s,;]+", text):
            if not (found := re.fullmatch(r"([0-9]{1,6})(?:-([0-9]{1,6}))?", item)):
                raise InputError(f"`{name}` can't be {quoted(given)}: {advice}")
            first, last = (whole_number(name, int(end), low, high) for end in (found[1], found[2] or found[1]))
            if first > last:
                raise InputError(f"`{name}` has the range {item} backwards: write {last}-{first}")
            numbers += range(first, last + 1)
    else:
        numbers = [
            whole_number(name, number, low, high) for number in (given if isinstance(given, Iterable) else [given])
        ]
    if not numbers:
        raise InputError(f"`{name}` is empty: {advice}")
    return tuple(numbers)
