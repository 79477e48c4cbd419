"""A labelled position, as it is stored: 128 bytes, in NumPy files of one chunk of games each."""

from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.engine.board.node import Node
from colosseum_survival.engine.board.rules import prepare_root
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.lanes import bits_from_column, counting, store_lanes
from colosseum_survival.engine.lowlevel.memory import Int16s, Short, Struct, struct
from colosseum_survival.engine.lowlevel.vectors import load_cells, store_cells
from colosseum_survival.networks.symmetry import orientation

ROWS, MOST_MOVES = 12, 16
CERTAIN = 10_000  # expected points are stored in ten-thousandths


@struct
class Sample(Struct):
    east: Annotated[Int16s, ROWS]
    south: Annotated[Int16s, ROWS]
    me: Short
    foe: Short
    size: Short
    move: Short  # the search's best
    value: Short  # the search's own
    points: Short  # the target: that value as expected points, blended with what followed in the game
    moves: Annotated[Int16s, MOST_MOVES]  # the most visited
    shares: Annotated[Int16s, MOST_MOVES]  # of the visits, in ten-thousandths


SAMPLE = np.dtype(Sample)
Samples: TypeAlias = NDArray[np.void]


def orientations(samples: Samples, jitter: Any = 0) -> NDArray[np.uint8]:
    """Pawns on one line or diagonal have two orientations. The engine takes one, and a jitter picks either."""
    offsets = np.subtract(np.divmod(samples["foe"], 16), np.divmod(samples["me"], 16))
    return np.asarray(orientation(*offsets + jitter), np.uint8)


@kernel
def save(node: Node, sample: Sample) -> None:
    """Each vector's four spare rows spill into the next field, so the order matters."""
    store_cells(sample.east, node.east)
    store_cells(sample.south, node.south)
    sample.me, sample.foe, sample.size = node.me, node.foe, node.size


@kernel
def _turned(cell: int, size: int, symmetry: int) -> int:
    row, col = cell >> 4, cell & 15
    row, col = size - 1 - row if symmetry & 1 else row, size - 1 - col if symmetry & 2 else col
    return 16 * col + row if symmetry & 4 else 16 * row + col


@kernel
def turned_move(move: int, size: int, symmetry: int) -> int:
    side = move & 3
    if symmetry >> (side & 1) & 1:
        side ^= 2
    return 4 * _turned(move >> 2, size, symmetry) + (3 - side if symmetry & 4 else side)


@kernel
def _mirrored(bits: int, width: int) -> int:
    bits = bits >> 8 | (bits & 0xFF) << 8
    bits = bits >> 4 & 0x0F0F | (bits & 0x0F0F) << 4
    bits = bits >> 2 & 0x3333 | (bits & 0x3333) << 2
    return (bits >> 1 & 0x5555 | (bits & 0x5555) << 1) >> 16 - width


@kernel
def _transposed(rows: Int16s, out: Int16s) -> Int16s:
    columns = counting(0) & 0
    for row in range(ROWS):
        columns = columns | bits_from_column(rows + row, 1, 0) << row
    store_lanes(out, columns)
    return out


@kernel
def restore(sample: Sample, node: Node, symmetry: int) -> None:
    """Set a root up from a sample. The symmetry's bits flip the rows, flip the columns, and then transpose."""
    size, east, south = sample.size, node.moves, node.moves + 16  # scratch space until moves are listed
    for row in range(32):
        east[row] = 0
    for row in range(size):
        to = size - 1 - row if symmetry & 1 else row
        east[to] = _mirrored(sample.east[row], size - 1) if symmetry & 2 else sample.east[row]
        if row < size - 1:
            south[to - (symmetry & 1)] = _mirrored(sample.south[row], size) if symmetry & 2 else sample.south[row]
    if symmetry & 4:
        east, south = _transposed(south, east + 32), _transposed(east, east + 48)
    node.east, node.south, node.size = load_cells(east), load_cells(south), size
    node.me, node.foe = _turned(sample.me, size, symmetry), _turned(sample.foe, size, symmetry)
    prepare_root(node)
