"""The player behind the course's `step`."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

import numpy as np

from colosseum_survival.agents.portable.search import Search
from colosseum_survival.agents.portable.state import ROW, State

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def safe_seconds(limit: float) -> float:
    """How long to think, leaving room for a busy machine to take the processor away just before the end."""
    return max(limit / 2, limit * 0.9 - 0.05)


def read_state(chess_board: ArrayLike, my_pos: tuple[int, int], adv_pos: tuple[int, int]) -> State:
    is_open = ~np.asarray(chess_board, dtype=bool)
    right, down = (
        sum(1 << ROW * row + col for row, col in np.argwhere(steps).tolist())
        for steps in (is_open[:, :-1, 1], is_open[:-1, :, 2])
    )
    me, foe = (ROW * int(row) + int(col) for row, col in (my_pos, adv_pos))
    return State(right, down, me, foe, (len(is_open) + 1) // 2)


class CoursePlayer:
    """Answers within `limit` seconds, on boards of any size."""

    def __init__(self, limit: float) -> None:
        self.limit = limit
        self._search: Search | None = None

    def step(
        self, chess_board: ArrayLike, my_pos: tuple[int, int], adv_pos: tuple[int, int]
    ) -> tuple[tuple[int, int], int]:
        deadline = time.perf_counter() + safe_seconds(self.limit)
        size = np.shape(chess_board)[0]
        if self._search is None or self._search.size != size:
            self._search = Search(size)
        move = self._search.run(read_state(chess_board, my_pos, adv_pos), deadline)
        return divmod(move >> 2, ROW), move & 3
