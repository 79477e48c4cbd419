"""The walls that the policy sees around a cell: those of the four blocks of two cells by two that hold it.

Each block lies around a corner of the cell, and so is shared with three other cells. Its feature has a bit for each of
its twelve edges.
"""

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.lanes import LANES, bits_from_column, store_lanes
from colosseum_survival.engine.lowlevel.memory import Int16s
from colosseum_survival.engine.nn.features import Features
from colosseum_survival.engine.nn.regions import EAST, SOUTH, plane
from colosseum_survival.engine.state import Node
from colosseum_survival.symmetry import SYMMETRIES, turned_bits, turned_point

_PATTERNS = 1 << 12
CORNERS = (0, 1, LANES, LANES + 1)  # their numbers, less their cell's
BLOCKS = Features()
BLOCKS.add(*[_PATTERNS] * len(CORNERS))


@kernel
def describe_blocks(node: Node, row: int, out: Int16s) -> None:
    """Put the feature of the block around corner c at `out[c]`, for a row of corners. Needs `describe`."""
    east, south = plane(node, EAST) + row, plane(node, SOUTH) + row
    edges = bits_from_column(south + -2, 2, 1) | bits_from_column(south + -1, 2, 1) << 2
    edges = edges | bits_from_column(south, 2, 1) << 4
    edges = edges | bits_from_column(east + -1, 3, 2) << 6 | bits_from_column(east, 3, 2) << 9
    store_lanes(out + LANES * row, edges)


def turned_blocks() -> NDArray[np.int16]:
    """For each symmetry, what becomes of each row of `BLOCKS`. A block both turns and moves to another corner."""
    ends, thirds = (-1, 1), (-2, 0, 2)  # in half cells
    souths, easts = [(row, col) for row in thirds for col in ends], [(row, col) for row in ends for col in thirds]
    patterns = turned_bits([{edge} for edge in souths + easts])
    corners = [(row, col) for row in ends for col in ends]
    starts = [[_PATTERNS * corners.index(turned_point(*corner, s)) for corner in corners] for s in range(SYMMETRIES)]
    return (np.array(starts, np.int16)[:, :, None] + patterns[:, None]).reshape(SYMMETRIES, -1)
