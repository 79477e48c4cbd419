"""When a search must stop."""

from __future__ import annotations

import time


class LimitReachedError(Exception):
    """The search is out of time or of leaves."""


class Budget:
    """A deadline, on the clock of `time.perf_counter`, and a number of leaves.

    A busy machine takes the processor away for long pauses. The search stops while there is still time for one as
    long as the longest lately seen.
    """

    def __init__(self) -> None:
        self._longest_pause = 0.0
        self.start(float("inf"), float("inf"))

    def start(self, deadline: float, max_leaves: float) -> None:
        self._deadline, self._max_leaves = deadline, max_leaves
        self._last_look = time.perf_counter()
        # One freak pause, such as a laptop's sleep, must not cost the moves after it all their time.
        self._longest_pause = min(self._longest_pause, (deadline - self._last_look) / 2)

    def fade(self) -> None:
        """Called once a move, so that a machine that has calmed down gets its time back."""
        self._longest_pause *= 0.75

    def check(self, leaves: int) -> None:
        now = time.perf_counter()
        self._longest_pause = max(self._longest_pause, now - self._last_look)
        self._last_look = now
        if now + self._longest_pause > self._deadline or leaves > self._max_leaves:
            raise LimitReachedError
