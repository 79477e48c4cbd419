"""The course's `World`, for agents that borrow it for rollouts. It has the same attributes."""

from __future__ import annotations

import time
from typing import Any

import numpy as np

from .boards import SIDES, STEPS, add_wall, flood, random_start, walk
from .stand_ins import AGENT_REGISTRY, Course, Unseen


class World:
    moves = STEPS

    def __init__(
        self,
        player_1: str = "random_agent",
        player_2: str = "random_agent",
        board_size: int | None = None,
        display_ui: bool = False,
        display_delay: float = 2,
        display_save: bool = False,
        display_save_path: str | None = None,
        autoplay: bool = False,
    ) -> None:
        self.player_1_name, self.player_2_name = player_1, player_2
        self.p0, self.p1 = AGENT_REGISTRY[player_1](), AGENT_REGISTRY[player_2]()
        self.player_names = {0: "A", 1: "B"}
        self.dir_names = dict(enumerate(SIDES))
        self.opposites = {side: side ^ 2 for side in range(4)}
        self.board_size = board_size or int(np.random.randint(*Course.sizes()))
        self.chess_board, self.p0_pos, self.p1_pos = random_start(self.board_size, Course.wall_pairs(self.board_size))
        self.max_step = (self.board_size + 1) // 2
        self.turn, self.initial_end = 0, False
        self.p0_time: Any = 0 if Course.year == 2022 else []
        self.p1_time: Any = 0 if Course.year == 2022 else []
        self.display_ui, self.display_delay, self.ui_engine = display_ui, display_delay, Unseen()
        self.display_save, self.display_save_path = display_save, display_save_path
        self.results_cache: tuple[Any, ...] = ()

    def get_current_player(self) -> tuple[Any, Any, Any]:
        return (self.p1, self.p1_pos, self.p0_pos) if self.turn else (self.p0, self.p0_pos, self.p1_pos)

    def update_player_time(self, time_taken: float) -> None:
        """2022 keeps each player's total, and 2023 each move's time."""
        vars(self)["p1_time" if self.turn else "p0_time"] += time_taken if Course.year == 2022 else [time_taken]

    def render(self, debug: bool = False) -> None:
        """An agent has no window."""

    def step(self) -> tuple[bool, int, int]:
        player, mine, theirs = self.get_current_player()
        try:
            started = time.perf_counter()
            cell, side = player.step(self.chess_board.copy(), tuple(mine), tuple(theirs), self.max_step)
            self.update_player_time(time.perf_counter() - started)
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
