"""When a search must stop."""

from __future__ import annotations

import time


class Budget:
    """A deadline, on the clock of `time.perf_counter`.

    A batch takes a while, and a busy machine takes the processor away for long pauses. The search stops while there is
    still time for a wait as long as the longest lately seen.
    """

    def __init__(self) -> None:
        self._deadline = self._last_look = self._longest_wait = 0.0

    def start(self, deadline: float) -> None:
        """A machine that has calmed down gets its time back, and a laptop's sleep costs at most half of a move's."""
        self._deadline, self._last_look = deadline, time.perf_counter()
        self._longest_wait = min(0.75 * self._longest_wait, (deadline - self._last_look) / 2)

    def allows_more(self) -> bool:
        now = time.perf_counter()
        self._longest_wait = max(self._longest_wait, now - self._last_look)
        self._last_look = now
        return now + self._longest_wait <= self._deadline
