"""When a search must end."""

import math
import time
from dataclasses import dataclass, field
from numbers import Real

from colosseum_survival.errors import InputError, whole_number


@dataclass(frozen=True, slots=True)
class Limits:
    """Whichever comes first. The clock starts when this is made."""

    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None
    start: float = field(default_factory=time.perf_counter)

    def __post_init__(self) -> None:
        if self.seconds is not None and not (isinstance(self.seconds, Real) and self.seconds > 0):
            raise InputError(f"`seconds` must be a number above 0, not {self.seconds!r}")
        for name, count in (("depth", self.depth), ("nodes", self.nodes)):
            if count is not None:
                object.__setattr__(self, name, whole_number(name, count))

    @property
    def deadline(self) -> float:
        return math.inf if self.seconds is None else self.start + self.seconds

    @property
    def is_brief(self) -> bool:
        """Whether the nodes run out within a blink, and long before the time. Then nobody need watch the clock."""
        return self.nodes is not None and self.nodes <= min(50_000, 20_000 * (self.seconds or math.inf))

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self.start
