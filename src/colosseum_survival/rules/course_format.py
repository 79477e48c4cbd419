"""A position as the course's `step` takes it, and back. NumPy is imported only when one of these is called."""

from __future__ import annotations

from itertools import product
from operator import index
from typing import TYPE_CHECKING, Any

from colosseum_survival.rules.board import Board, Cell, Side
from colosseum_survival.rules.errors import NotationError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


def write_board(board: Board) -> NDArray[np.bool_]:
    import numpy as np

    lines = range(board.size)
    return np.array([[[board.has_wall((row, col), side) for side in Side] for col in lines] for row in lines])


def write_cell(cell: Cell) -> tuple[np.int64, np.int64]:
    import numpy as np

    return np.int64(cell[0]), np.int64(cell[1])


def read_board(chess_board: ArrayLike) -> Board:
    import numpy as np

    walls = np.asarray(chess_board, dtype=object)
    if walls.ndim != 3 or walls.shape != (len(walls), len(walls), 4) or not all(x in (0, 1) for x in walls.flat):
        raise NotationError(f"`chess_board` must hold truth values in the shape (size, size, 4), and is {walls.shape}")
    board = Board.empty(len(walls))
    for row, col, side in product(range(board.size), range(board.size), Side):
        beyond = side.beyond((row, col))
        if not walls[row, col, side] and (not board.holds(beyond) or walls[(*beyond, side.opposite)]):
            why = f"{beyond[0]},{beyond[1]} has that wall" if board.holds(beyond) else "that is the border"
            raise NotationError(f"`chess_board` has no wall at {row},{col}, side {side.name.lower()}, though {why}")
        if walls[row, col, side] and side in (Side.RIGHT, Side.DOWN):
            board = board.with_wall((row, col), side)
    return board


def read_cell(cell: Any, name: str) -> Cell:
    try:
        row, col = map(index, cell)
    except (TypeError, ValueError):
        raise NotationError(f"`{name}` must be a row and a column, not {cell!r:.80}") from None
    return row, col
