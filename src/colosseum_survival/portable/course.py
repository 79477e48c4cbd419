"""The player behind the course's `step`."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

import numpy as np

from colosseum_survival.portable.batch import Batch, one_board
from colosseum_survival.portable.search import Search

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from colosseum_survival.portable.network import Network


def safe_seconds(limit: float) -> float:
    """How long to think, leaving room for a busy machine to take the processor away just before the end."""
    return max(limit / 2, limit * 0.9 - 0.05)


def read_board(chess_board: ArrayLike, my_pos: tuple[int, int], adv_pos: tuple[int, int]) -> Batch:
    is_open = ~np.asarray(chess_board, dtype=bool)
    bits = 1 << np.arange(len(is_open))
    east, south = (is_open[:, :-1, 1] @ bits[:-1]).tolist(), [*(is_open[:-1, :, 2] @ bits).tolist(), 0]
    me, foe = (16 * int(row) + int(col) for row, col in (my_pos, adv_pos))
    return one_board(east, south, me, foe)


class CoursePlayer:
    """Answers within `limit` seconds, on boards of any size up to 12."""

    def __init__(self, limit: float, network: Network) -> None:
        self.limit, self._network = limit, network
        self._search: Search | None = None

    def step(
        self, chess_board: ArrayLike, my_pos: tuple[int, int], adv_pos: tuple[int, int]
    ) -> tuple[tuple[int, int], int]:
        deadline = time.perf_counter() + safe_seconds(self.limit)
        size = np.shape(chess_board)[0]
        if self._search is None or self._search.size != size:
            self._search = Search(size, self._network)
        move = self._search.run(read_board(chess_board, my_pos, adv_pos), deadline)
        return divmod(move >> 2, 16), move & 3
