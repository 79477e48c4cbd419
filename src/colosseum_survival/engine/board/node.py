"""A position as kernels hold it, and the numbers that they speak in."""

from functools import cache
from operator import index
from typing import Annotated

from colosseum_survival.engine.lowlevel.memory import Bytes, Int16s, Struct, struct
from colosseum_survival.engine.lowlevel.vectors import LABELS, Cells
from colosseum_survival.rules import Board, Cell, Move, Position, RulesError, Side

# A move is `4 * cell + side`, and a cell is `16 * row + col`.
MOVE_BITS = 10
MOVES = 1 << MOVE_BITS
NO_MOVE = 0  # the top side of the first cell, which is always a wall
MAX_PLY = 266  # each ply closes one of at most 264 edges

# Values are for the side to move. A game that ends at ply n is worth WIN - n to its winner.
CELL = 64
LOG_ODDS = 256  # so a lead of four cells and odds of e to 1 have the same value
WIN = 30_000
DECIDED = WIN - 2 * MAX_PLY  # only a finished game gives a value this far from zero
INFINITE = 31_000
NO_LIMIT = 1 << 62


@struct
class Node(Struct):
    """A position, some plies after a root."""

    east: Cells  # the cells from which a step east is open; none outside `live`
    south: Cells
    live: Cells  # the cells that the pawns can still reach
    reach: Cells  # where the side to move can walk; set by `find_reach`
    corners: Annotated[Bytes, LABELS]  # corners that walls join have one label; the border's is 0
    me: int  # the cell of the side to move
    foe: int
    area: int  # of `live`
    size: int
    ply: int
    move_count: int
    moves: Annotated[Int16s, 384]  # set by `list_moves`


def encode(move: Move) -> int:
    row, col, side = map(index, move)  # NumPy's narrow integers would overflow
    return 64 * row + 4 * col + side


decode = [Move(move >> 6, move >> 2 & 15, Side(move & 3)) for move in range(MOVES)].__getitem__
_empty_board = cache(Board.empty)


def cell_of(cell: Cell) -> int:
    return 16 * index(cell[0]) + index(cell[1])


def require_border(board: Board) -> Board:
    """Kernels check no bounds."""
    empty = _empty_board(board.size)
    if board.open_right & ~empty.open_right or board.open_down & ~empty.open_down:
        raise RulesError("the board has an opening in its border")
    return board


def place(node: Node, position: Position) -> None:
    """Copy a position into a root. The kernel that gets it must `prepare_root` it."""
    node.size, east, south = require_border(position.board)
    node.east = Cells.field_ctype.from_buffer_copy(east.to_bytes(32, "little"))
    node.south = Cells.field_ctype.from_buffer_copy(south.to_bytes(32, "little"))
    node.me, node.foe = cell_of(position.mover), cell_of(position.opponent)
