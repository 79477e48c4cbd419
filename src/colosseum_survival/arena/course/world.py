"""The course's `World`, for agents that borrow it for rollouts. It has the same attributes."""

from __future__ import annotations

from typing import Any

import numpy as np

from .boards import SIDES, STEPS, add_wall, flood, random_start, walk
from .stand_ins import AGENT_REGISTRY


class World:
    moves = STEPS

    def __init__(
        self,
        player_1: str = "random_agent",
        player_2: str = "random_agent",
        board_size: int | None = None,
        *display: Any,
        **options: Any,
    ) -> None:
        self.player_1_name, self.player_2_name = player_1, player_2
        self.p0, self.p1 = AGENT_REGISTRY[player_1](), AGENT_REGISTRY[player_2]()
        self.player_names = {0: "A", 1: "B"}
        self.dir_names = dict(enumerate(SIDES))
        self.opposites = {side: side ^ 2 for side in range(4)}
        self.board_size = board_size or int(np.random.randint(6, 13))
        self.chess_board, self.p0_pos, self.p1_pos = random_start(self.board_size)
        self.max_step = (self.board_size + 1) // 2
        self.turn, self.initial_end, self.display_ui = 0, False, False
        self.results_cache: tuple[Any, ...] = ()

    def get_current_player(self) -> tuple[Any, Any, Any]:
        return (self.p1, self.p1_pos, self.p0_pos) if self.turn else (self.p0, self.p0_pos, self.p1_pos)

    def step(self) -> tuple[bool, int, int]:
        player, mine, theirs = self.get_current_player()
        try:
            cell, side = player.step(self.chess_board.copy(), tuple(mine), tuple(theirs), self.max_step)
            is_legal = self.check_boundary(cell) and side in range(4) and self.check_valid_step(mine, cell, side)
        except Exception:
            is_legal = False
        if not is_legal:
            cell, side = self.random_walk(mine, theirs)
        setattr(self, "p1_pos" if self.turn else "p0_pos", np.array(cell))
        self.set_barrier(cell[0], cell[1], side)
        self.turn = 1 - self.turn
        self.results_cache = results = self.check_endgame()
        return results

    def check_valid_step(self, start_pos: Any, end_pos: Any, barrier_dir: int) -> bool:
        reach = flood(self.chess_board, start_pos, self.max_step, self.p0_pos if self.turn else self.p1_pos)
        row, col = map(int, end_pos)
        return (row, col) in reach and not self.chess_board[row, col, barrier_dir]

    def check_endgame(self) -> tuple[bool, int, int]:
        first, second = flood(self.chess_board, self.p0_pos), flood(self.chess_board, self.p1_pos)
        return first != second, len(first), len(second)

    def check_boundary(self, pos: Any) -> bool:
        return all(0 <= value < self.board_size for value in pos)

    def set_barrier(self, r: int, c: int, dir: int) -> None:
        add_wall(self.chess_board, r, c, dir)

    def random_walk(self, my_pos: Any, adv_pos: Any) -> tuple[Any, int]:
        return walk(self.chess_board, my_pos, adv_pos, self.max_step)
