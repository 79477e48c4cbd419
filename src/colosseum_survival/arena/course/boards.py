"""Boards and cells in the course's types, and back."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.rules import Board, Position
from colosseum_survival.rules.board import ROW_BITS


def as_array(board: Board) -> NDArray[np.bool_]:
    """Shape (size, size, 4), true where a cell has a wall on that side."""
    packed = b"".join(cells.to_bytes(board.size * ROW_BITS // 8, "little") for cells in board.open_sides())
    is_open = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").reshape(4, board.size, ROW_BITS)
    return np.ascontiguousarray(is_open[:, :, : board.size].transpose(1, 2, 0) == 0)


def as_course_cell(cell: Iterable[Any]) -> tuple[np.int64, ...]:
    return tuple(map(np.int64, cell))


def as_position(walls: NDArray[np.bool_], mover: Iterable[Any], opponent: Iterable[Any]) -> Position:
    """The position with A to move."""
    size = len(walls)
    empty = Board.empty(size)

    def open_cells(side: int) -> int:
        return sum(1 << ROW_BITS * int(row) + int(col) for row, col in np.argwhere(np.logical_not(walls[:, :, side])))

    (a_row, a_col), (b_row, b_col) = map(int, mover), map(int, opponent)
    board = Board(size, empty.open_right & open_cells(1), empty.open_down & open_cells(2))
    return Position(board, (a_row, a_col), (b_row, b_col))
