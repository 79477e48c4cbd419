"""The course's `World`, for agents that borrow it for rollouts. It has the same attributes, over our rules."""

from typing import Any

import numpy as np

from colosseum_survival.arena.course.boards import as_array, as_position
from colosseum_survival.arena.course.stand_ins import AGENT_REGISTRY, walk
from colosseum_survival.rules import Position, Side, bit


class World:
    moves = ((-1, 0), (0, 1), (1, 0), (0, -1))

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
        self.dir_names = {int(side): side.name.title() for side in Side}
        self.opposites = {int(side): int(side.opposite) for side in Side}
        self.board_size = board_size or int(np.random.randint(6, 13))
        start = Position.random(self.board_size, int(np.random.randint(2**31)))
        self.chess_board, self.max_step = as_array(start.board), start.max_steps
        self.p0_pos, self.p1_pos = np.array(start.a), np.array(start.b)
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
        position = as_position(self.chess_board, start_pos, self.p0_pos if self.turn else self.p1_pos)
        row, col = map(int, end_pos)
        reach = position.board.reach(position.a, position.b)
        return bool(reach & bit((row, col))) and not self.chess_board[row, col, barrier_dir]

    def check_endgame(self) -> tuple[bool, int, int]:
        position = as_position(self.chess_board, self.p0_pos, self.p1_pos)
        zone = position.board.zone
        return position.is_over(), zone(position.a).bit_count(), zone(position.b).bit_count()

    def check_boundary(self, pos: Any) -> bool:
        return all(0 <= value < self.board_size for value in pos)

    def set_barrier(self, r: int, c: int, dir: int) -> None:
        side = Side(dir)
        self.chess_board[r, c, side] = self.chess_board[(*side.beyond((r, c)), side.opposite)] = True

    def random_walk(self, my_pos: Any, adv_pos: Any) -> tuple[Any, int]:
        return walk(self.chess_board, my_pos, adv_pos, self.max_step)
