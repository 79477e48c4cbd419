"""When a search must end."""

import math
import time
from dataclasses import dataclass, field
from numbers import Integral, Real

from colosseum_survival.errors import InputError


@dataclass(frozen=True, slots=True)
class Limits:
    """Whichever comes first. The clock starts when this is made."""

    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None
    start: float = field(default_factory=time.perf_counter)

    def __post_init__(self) -> None:
        if self.seconds is not None and not (isinstance(self.seconds, Real) and self.seconds > 0):
            raise InputError(f"the time must be a number of seconds above 0, not {self.seconds!r}")
        for name, count in (("depth", self.depth), ("nodes", self.nodes)):
            if count is not None:
                require_count(name, count)
                object.__setattr__(self, name, int(count))  # NumPy's narrow integers would overflow

    @property
    def deadline(self) -> float:
        return math.inf if self.seconds is None else self.start + self.seconds

    @property
    def is_brief(self) -> bool:
        """Whether the nodes run out within a blink, and long before the time. Then nobody need watch the clock."""
        return self.nodes is not None and self.nodes <= min(100_000, 50_000 * (self.seconds or math.inf))

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self.start


def require_count(name: str, count: int, most: float = math.inf) -> None:
    if not (isinstance(count, Integral) and 1 <= count <= most):
        bounds = "from 1" if most == math.inf else f"from 1 to {most:,}"
        raise InputError(f"{name} must be a whole number {bounds}, not {count!r}")
