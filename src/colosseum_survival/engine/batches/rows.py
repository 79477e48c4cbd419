"""A position as a row of a NumPy array, which kernels read and write."""

from collections.abc import Iterable
from struct import Struct as Packer
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.engine.board.node import Node, cell_of, require_border
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Struct, struct
from colosseum_survival.engine.lowlevel.vectors import Cells
from colosseum_survival.errors import InputError
from colosseum_survival.rules import Board, Position


@struct
class Row(Struct):
    """Unlike a `Node`, it keeps the walls that no pawn can get to."""

    east: Cells
    south: Cells
    me: int
    foe: int
    size: int
    turn: int  # 0 if A is to move, and 1 if B is
    my_cells: int  # in the mover's zone if the game is over, and else 0
    their_cells: int


ROW = np.dtype(Row)
Rows: TypeAlias = NDArray[np.void]
_PACKER = Packer(f"32s32s4q{ROW.itemsize - 96}x")


def rows_of(positions: Iterable[Position | str]) -> Rows:
    """Their zones are still to be counted: see `moves.count_zones`."""
    if isinstance(positions, str | Position):
        raise InputError("give a list of positions, even if it holds only one")
    packed = bytearray()
    for given in positions:
        position = Position.parse(given) if isinstance(given, str) else given
        if not isinstance(position, Position):
            raise InputError(f"item {len(packed) // ROW.itemsize} is not a position: {given!r:.80}")
        size, east, south = require_border(position.board)
        edges = east.to_bytes(32, "little"), south.to_bytes(32, "little")
        packed += _PACKER.pack(*edges, cell_of(position.mover), cell_of(position.opponent), size, position.turn == "b")
    return np.frombuffer(packed, ROW)


def position_of(row: Any) -> Position:
    east, south, me, foe, size, turn = _PACKER.unpack(row.tobytes())
    board = Board(size, int.from_bytes(east, "little"), int.from_bytes(south, "little"))
    a, b = (foe, me) if turn else (me, foe)
    return Position(board, divmod(a, 16), divmod(b, 16), "b" if turn else "a")


@kernel
def load(row: Row, node: Node) -> None:
    """Make it a root, which is still to be prepared."""
    node.east, node.south, node.me, node.foe, node.size = row.east, row.south, row.me, row.foe, row.size


@kernel
def action_of(move: int, size: int) -> int:
    """A move's number among the actions of a board: `(row * size + col) * 4 + side`."""
    return (move >> 6) * 4 * size + (move & 63)
