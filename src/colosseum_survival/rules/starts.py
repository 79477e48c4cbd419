"""Random starts, as each year of the course drew them."""

from random import Random

from colosseum_survival.rules.board import Board, Cell, Side
from colosseum_survival.rules.errors import RulesError


def wall_pairs(size: int, rules: int) -> int:
    if rules not in (2022, 2023):
        raise RulesError(f"`rules` must be 2022 or 2023, not {rules!r}")
    return (size + 1) // 2 if rules == 2022 else size // 2 - 1


def draw_start(size: int, rules: int, rng: Random) -> tuple[Board, Cell, Cell]:
    """Walls and pawns that look the same under a half turn, with the pawns not yet separated."""

    def any_cell() -> Cell:
        return rng.randrange(size), rng.randrange(size)

    while True:
        board = Board.empty(size)
        for _ in range(wall_pairs(size, rules)):
            while board.has_wall(cell := any_cell(), side := Side(rng.randrange(4))):
                pass
            board = board.with_wall(cell, side).with_wall(board.half_turn(cell), side.opposite)
        while (a := any_cell()) == (b := board.half_turn(a)):
            pass
        if board.joins(a, b):
            return board, a, b
